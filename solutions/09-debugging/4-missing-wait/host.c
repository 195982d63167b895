/* Turns `batches` batches of n samples into volts, with the kernel calibrate in `source`. All of
 * `volts` is filled when the function returns. Releases all that it made on every path, and
 * returns CL_SUCCESS or the first error.
 *
 * That is what it should do. It has three faults, all in run_batches. It uses one queue for copies
 * and another for kernels, but neither that nor speed is marked. */
#include "workbook.h"

typedef struct {
    cl_command_queue copies, kernels;
    cl_kernel kernel; /* reads `in` and writes `out`; its arguments are set */
    cl_mem in, out;
    float *staging; /* room for one batch */
} Job;

static void to_floats(const cl_short *samples, float *floats, size_t n)
{
    for (size_t i = 0; i < n; i++)
        floats[i] = samples[i];
}

static cl_int run_batches(const Job *job, const cl_short *samples, float *volts, size_t n,
                          size_t batches)
{
    const size_t bytes = n * sizeof(float), local = 64, global = wb_round_up(n, local);
    cl_int error = CL_SUCCESS;
    /* TASK: Find the faults, and repair them. */
    //- for (size_t b = 0; b < batches && error == CL_SUCCESS; b++) {
    //-     cl_event written = NULL;
    //-     to_floats(samples + b * n, job->staging, n);
    //-     error = clEnqueueWriteBuffer(job->copies, job->in, CL_FALSE, 0, bytes, job->staging, 0,
    //-                                  NULL, &written);
    //-     if (error == CL_SUCCESS)
    //-         error = clFlush(job->copies);
    //-     if (error == CL_SUCCESS)
    //-         error = clEnqueueNDRangeKernel(job->kernels, job->kernel, 1, NULL, &global, &local, 1,
    //-                                        &written, NULL);
    //-     if (error == CL_SUCCESS)
    //-         error = clFlush(job->kernels);
    //-     if (error == CL_SUCCESS)
    //-         error = clEnqueueReadBuffer(job->copies, job->out, CL_FALSE, 0, bytes, volts + b * n, 0,
    //-                                     NULL, NULL);
    //-     wb_release_event(written);
    //- }
    //- return error == CL_SUCCESS ? clFinish(job->kernels) : error;
    for (size_t b = 0; b < batches && error == CL_SUCCESS; b++) {
        cl_event written = NULL, computed = NULL;
        to_floats(samples + b * n, job->staging, n);
        error = clEnqueueWriteBuffer(job->copies, job->in, CL_FALSE, 0, bytes, job->staging, 0,
                                     NULL, &written);
        if (error == CL_SUCCESS)
            error = clFlush(job->copies);
        if (error == CL_SUCCESS)
            error = clEnqueueNDRangeKernel(job->kernels, job->kernel, 1, NULL, &global, &local, 1,
                                           &written, &computed);
        if (error == CL_SUCCESS)
            error = clFlush(job->kernels);
        /* This read also holds the next write back until the kernel has finished with `in`. */
        if (error == CL_SUCCESS)
            error = clEnqueueReadBuffer(job->copies, job->out, CL_FALSE, 0, bytes, volts + b * n, 1,
                                        &computed, NULL);
        /* The next batch goes into the same staging array. */
        if (error == CL_SUCCESS)
            error = clWaitForEvents(1, &written);
        wb_release_event(computed);
        wb_release_event(written);
    }
    return error == CL_SUCCESS ? clFinish(job->copies) : error;
    /* END TASK */
}

cl_int to_volts(cl_device_id device, const char *source, const cl_short *samples, float *volts,
                size_t n, size_t batches)
{
    const size_t bytes = n * sizeof(float);
    const cl_uint count = (cl_uint)n;
    wb_session session;
    cl_int error = wb_open(&session, device, source, NULL);
    Job job = {.kernels = session.queue, .staging = malloc(bytes)};
    if (error == CL_SUCCESS && !job.staging)
        error = CL_OUT_OF_HOST_MEMORY;
    if (error == CL_SUCCESS)
        job.copies = clCreateCommandQueue(session.context, device, 0, &error);
    job.kernel = wb_kernel(&session, "calibrate", &error);
    job.in = wb_buffer(&session, CL_MEM_READ_ONLY, bytes, NULL, &error);
    job.out = wb_buffer(&session, CL_MEM_WRITE_ONLY, bytes, NULL, &error);
    if (error == CL_SUCCESS)
        error = WB_SET_ARGUMENTS(job.kernel, WB_ARG(job.in), WB_ARG(job.out), WB_ARG(count));
    if (error == CL_SUCCESS)
        error = run_batches(&job, samples, volts, n, batches);

    /* After a failure, copies that were accepted may still be using the arrays. */
    if (error != CL_SUCCESS && job.copies)
        clFinish(job.copies);
    wb_release_buffer(job.out);
    wb_release_buffer(job.in);
    wb_release_kernel(job.kernel);
    if (job.copies)
        clReleaseCommandQueue(job.copies);
    wb_close(&session);
    free(job.staging);
    return error;
}
