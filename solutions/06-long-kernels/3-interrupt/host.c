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

/* TASK: Write a handler for SIGINT, and the flag that it sets. */
static volatile sig_atomic_t stop_requested;

static void request_stop(int signal_number)
{
    (void)signal_number;
    stop_requested = 1;
}
/* END TASK */

static cl_int run_slices(const lamp_job *job, cl_uint samples, cl_uint slice,
                         progress_function progress, cl_uint *done)
{
    /* TASK: Make this loop report its progress, and stop when it is asked to. */
    //- while (*done < samples) {
    //-     const cl_uint count = lamp_slice_at(*done, slice, samples);
    //-     const cl_int error = lamp_launch(job, *done, count);
    //-     if (error != CL_SUCCESS)
    //-         return error;
    //-     *done += count;
    //- }
    while (*done < samples && !stop_requested) {
        const cl_uint count = lamp_slice_at(*done, slice, samples);
        cl_int error = lamp_launch(job, *done, count);
        if (error == CL_SUCCESS)
            error = clFinish(job->session.queue);
        if (error != CL_SUCCESS)
            return error;
        *done += count;
        progress(*done, samples);
    }
    /* END TASK */
    return CL_SUCCESS;
}

cl_int integrate(cl_device_id device, const char *source, const float *sensors, float *light,
                 size_t n, cl_uint samples, cl_uint slice, progress_function progress,
                 cl_uint *done)
{
    lamp_job job;
    cl_int error = lamp_open(&job, device, source, sensors, light, n);
    *done = 0;

    /* TASK: Install your handler, and remember the one that was there. */
    struct sigaction action = {.sa_handler = request_stop, .sa_flags = SA_RESTART}, previous;
    sigemptyset(&action.sa_mask);
    stop_requested = 0;
    sigaction(SIGINT, &action, &previous);
    /* END TASK */

    if (error == CL_SUCCESS)
        error = run_slices(&job, samples, slice, progress, done);
    if (error == CL_SUCCESS)
        error = lamp_read(&job, light);

    /* TASK: Put the caller's handler back. */
    sigaction(SIGINT, &previous, NULL);
    /* END TASK */
    lamp_close(&job);
    return error;
}
