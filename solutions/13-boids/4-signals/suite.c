#include "grader/suite.h"

#include <CL/cl.h>
#include <signal.h>

/* The first device is a CPU in one case and a GPU in the other, so neither type will do. */
static void use_machine(Case *test)
{
    const int cpu = CL_DEVICE_TYPE_CPU, gpu = CL_DEVICE_TYPE_GPU;
    const int first = test->shape.variant ? gpu : cpu, other = test->shape.variant ? cpu : gpu;
    case_platform(test, "Acme OpenCL");
    case_device(test, "One", first);
    case_device(test, "Two", other);
    case_platform(test, "Cobalt Runtime");
    case_device(test, "Three", other);
}

/* shape.x has a bit for each signal that the calling program handles, and y for each that it
 * ignores. */
static void make_case(Case *test)
{
    case_label(test, "%s",
               test->shape.variant ? "a program that handles many signals and ignores SIGHUP, and "
                                     "a loader that starts the driver at once"
                                   : "a program that handles SIGXCPU");
    case_scalar(test, "handled_signals", UINT, test->shape.x);
    case_scalar(test, "ignored_signals", UINT, test->shape.y);
    case_scalar(test, "starts_with_platforms", UINT, test->shape.variant);
    use_machine(test);
    array_expect(case_output(test, "found", ULONG, LIST(1)), 0, 0, INFINITY);
}

static char *verify(const Outcome *outcome)
{
    const Array *found = case_array(outcome_case(outcome), "found");
    const void *device = outcome_array(outcome, found);
    if (outcome_is_untouched(outcome, found, device, 0) || element_get(ULONG, device, 0) == 0)
        return g_strdup("no device is stored in *found");
    if (outcome_note(outcome, "is_first") == 0)
        return outcome_blame(outcome, "found",
                             "not the first device of the first platform\nThat may be a CPU "
                             "or a GPU, so ask for CL_DEVICE_TYPE_ALL.");
    return NULL;
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES({1 << SIGXCPU}, {1 << SIGXCPU | 1 << SIGINT | 1 << SIGUSR1 | 1 << SIGQUIT |
                                         1 << SIGPWR | 1 << SIGTERM,
                                     1 << SIGHUP, .variant = 1}),
    .prototype = "cl_int first_device(cl_device_id *found)",
    .host_flags = "-D_DEFAULT_SOURCE=",
    .verify = verify,
};
