/* Flies the n boids of `start` for `steps` steps, at least one, with the kernel fly in `source`.
 * Step s is frame s of `film`, and `end` receives the flock after the last. The flock stays on the
 * device between steps. Releases all that it made on every path, and returns CL_SUCCESS or the
 * first error. */
#include "workbook.h"

cl_int simulate(cl_device_id device, const char *source, const cl_float4 *start, cl_float4 *end,
                cl_float2 *film, cl_uint n, cl_uint steps)
{
    const size_t flock_bytes = n * sizeof *start, film_bytes = (size_t)steps * n * sizeof *film;
    const size_t local = 16, global = wb_round_up(n, local);
    wb_session session;
    cl_int error = wb_open(&session, device, source, NULL);
    cl_kernel fly = wb_kernel(&session, "fly", &error);
    cl_mem now = wb_buffer(&session, CL_MEM_READ_WRITE, flock_bytes, start, &error);
    cl_mem next = wb_buffer(&session, CL_MEM_READ_WRITE, flock_bytes, NULL, &error);
    cl_mem film_buffer = wb_buffer(&session, CL_MEM_READ_WRITE, film_bytes, NULL, &error);

    /* TODO: Launch fly once for each step, so that each reads what the one before wrote. Then read
     * the last flock into `end`. */

    if (error == CL_SUCCESS)
        error = clEnqueueReadBuffer(session.queue, film_buffer, CL_TRUE, 0, film_bytes, film, 0,
                                    NULL, NULL);
    wb_release_buffer(film_buffer);
    wb_release_buffer(next);
    wb_release_buffer(now);
    wb_release_kernel(fly);
    wb_close(&session);
    return error;
}
