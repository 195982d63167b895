/* Sets out[i] to the sum of in[0] to in[i - 1], for any n from 1 up, with the kernels in `source`.
 * They are launched in groups of `local`, which is from 2 to 256, and they do all the adding.
 * Releases all that it made on every path, and returns CL_SUCCESS or the first error.
 * Marked: the launches. Each level takes about two, and is `local` times shorter than the last. */
#include "workbook.h"

typedef struct {
    wb_session session;
    cl_kernel scan_groups, add_offsets;
    size_t local;
} Scanner;

/* Launches a kernel with a work-item for each of n values. */
static cl_int launch(const Scanner *scanner, cl_kernel kernel, size_t n)
{
    const size_t global = wb_round_up(n, scanner->local);
    return clEnqueueNDRangeKernel(scanner->session.queue, kernel, 1, NULL, &global, &scanner->local,
                                  0, NULL, NULL);
}

/* Replaces the n values in a buffer by their exclusive scan. */
static cl_int scan_in_place(const Scanner *scanner, cl_mem values, cl_uint n)
{
    cl_int error = CL_SUCCESS;

    /* TODO: Make a buffer for the groups' totals, and scan each group. */
    (void)scanner, (void)values, (void)n, (void)launch;

    /* TODO: If there are several groups, turn their totals into offsets, and add those. */
    return error;
}

cl_int scan(cl_device_id device, const char *source, const cl_uint *in, cl_uint *out, size_t n,
            size_t local)
{
    const size_t bytes = n * sizeof(cl_uint);
    Scanner scanner = {.local = local};
    cl_int error = wb_open(&scanner.session, device, source, NULL);
    scanner.scan_groups = wb_kernel(&scanner.session, "scan_groups", &error);
    scanner.add_offsets = wb_kernel(&scanner.session, "add_offsets", &error);
    cl_mem values = wb_buffer(&scanner.session, CL_MEM_READ_WRITE, bytes, in, &error);
    if (error == CL_SUCCESS)
        error = scan_in_place(&scanner, values, (cl_uint)n);
    if (error == CL_SUCCESS)
        error = clEnqueueReadBuffer(scanner.session.queue, values, CL_TRUE, 0, bytes, out, 0, NULL,
                                    NULL);

    wb_release_buffer(values);
    wb_release_kernel(scanner.add_offsets);
    wb_release_kernel(scanner.scan_groups);
    wb_close(&scanner.session);
    return error;
}
