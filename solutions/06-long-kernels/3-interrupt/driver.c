/* Plays a caller that has a SIGINT handler of its own, and notes each report of progress. */
#include "driver.h"

#include <signal.h>

cl_int integrate(cl_device_id device, const char *source, const float *sensors, float *light,
                 size_t n, cl_uint samples, cl_uint slice, void (*progress)(cl_uint, cl_uint),
                 cl_uint *done);

static volatile sig_atomic_t clbook_signals;
static double *clbook_reports; /* pairs of samples and seconds */
static long long clbook_report_count;

static void clbook_on_interrupt(int number)
{
    (void)number;
    clbook_signals++;
}

static void clbook_progress(cl_uint done, cl_uint samples)
{
    if (samples != clbook_integer("samples"))
        clbook_note("wrong_total", samples);
    if (clbook_report_count > 0 && clbook_reports[2 * clbook_report_count - 2] == done)
        return;
    if (clbook_report_count == clbook_integer("most_reports"))
        return;
    clbook_reports[2 * clbook_report_count] = done;
    clbook_reports[2 * clbook_report_count + 1] = clbook_now();
    clbook_note("reports", (double)++clbook_report_count);
    if (done > 0 && done == clbook_integer("interrupted_report")) {
        clbook_note("interrupted", clbook_now());
        raise(SIGINT);
    }
}

static void clbook_ignore_progress(cl_uint done, cl_uint samples)
{
    (void)done, (void)samples;
}

long clbook_drive(void)
{
    struct sigaction own = {.sa_handler = clbook_on_interrupt}, before, after;
    sigaction(SIGINT, &own, &before);
    clbook_reports = clbook_pointer("reports");
    const size_t n = clbook_integer("n");
    const cl_uint slice = clbook_integer("slice");
    cl_int result = integrate(clbook_device(), clbook_source(), clbook_pointer("sensors"),
                              clbook_pointer("light"), n, clbook_integer("samples"), slice,
                              clbook_progress, clbook_pointer("done"));
    clbook_note("returned", clbook_now());
    clbook_note("missed_signals", clbook_signals);
    sigaction(SIGINT, NULL, &after);
    clbook_note("handler_is_back", after.sa_handler == clbook_on_interrupt);

    if (result == CL_SUCCESS && clbook_integer("calls_again")) {
        cl_uint done = 0;
        result = integrate(clbook_device(), clbook_source(), clbook_pointer("sensors"),
                           clbook_pointer("more_light"), n, 2 * slice, slice,
                           clbook_ignore_progress, &done);
        clbook_note("left_undone_next_time", 2.0 * slice - done);
    }
    sigaction(SIGINT, &before, NULL);
    return result;
}
