/* Does the job of exercise 6.1 in slices of `slice` samples, and lets Ctrl-C end it early.
 * - After each slice has finished, it calls progress(samples finished so far, samples).
 * - On SIGINT it finishes the slice that is running, and starts no other. That is no error.
 * - SIGINT may also come between two slices, while progress is running.
 * - The handler calls nothing that is unsafe there, such as printf.
 * - Either way, *done is the number of samples finished, and `light` holds their sums.
 * - When it returns, SIGINT has the handler that it had before. It may then be called again.
 * Use one thread. Releases all that it made, and returns CL_SUCCESS or the first error. */
#include "lamp.h"

#include <signal.h>

typedef void (*progress_function)(cl_uint done, cl_uint samples);

/* TODO: Write a handler for SIGINT, and the flag that it sets. */

static cl_int run_slices(const lamp_job *job, cl_uint samples, cl_uint slice,
                         progress_function progress, cl_uint *done)
{
    /* TODO: Make this loop report its progress, and stop when it is asked to. */
    while (*done < samples) {
        const cl_uint count = lamp_slice_at(*done, slice, samples);
        const cl_int error = lamp_launch(job, *done, count);
        if (error != CL_SUCCESS)
            return error;
        *done += count;
    }
    return CL_SUCCESS;
}

cl_int integrate(cl_device_id device, const char *source, const float *sensors, float *light,
                 size_t n, cl_uint samples, cl_uint slice, progress_function progress,
                 cl_uint *done)
{
    lamp_job job;
    cl_int error = lamp_open(&job, device, source, sensors, light, n);
    *done = 0;

    /* TODO: Install your handler, and remember the one that was there. */

    if (error == CL_SUCCESS)
        error = run_slices(&job, samples, slice, progress, done);
    if (error == CL_SUCCESS)
        error = lamp_read(&job, light);

    /* TODO: Put the caller's handler back. */
    lamp_close(&job);
    return error;
}
