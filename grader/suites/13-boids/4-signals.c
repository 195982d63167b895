#include "judge/suite.h"

#include <signal.h>

/* shape.x has a bit for each signal that the calling program handles, and y for each that it
 * ignores. */
static void make_case(Case *test)
{
    case_label(test, "%s",
               test->shape.variant ? "a program that handles many signals and ignores SIGHUP, and "
                                     "a loader that starts the driver at once"
                                   : "a program that handles SIGXCPU");
    case_setting(test, "handled_signals", (json_int_t)test->shape.x);
    case_setting(test, "ignored_signals", (json_int_t)test->shape.y);
    case_setting(test, "starts_with_platforms", test->shape.variant);
    array_expect(case_output(test, "found", ULONG, LIST(1)), 0, 0, INFINITY);
}

static char *verify(const Outcome *outcome)
{
    const Array *found = case_array(outcome->run.test, "found");
    const void *device = outcome_array(outcome, found);
    if (outcome_is_untouched(outcome, found, device, 0) || element_get(ULONG, device, 0) == 0)
        return g_strdup("no device is stored in *found");
    return NULL;
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES({1 << SIGXCPU}, {1 << SIGXCPU | 1 << SIGINT | 1 << SIGUSR1 | 1 << SIGQUIT |
                                         1 << SIGPWR | 1 << SIGTERM,
                                     1 << SIGHUP, .variant = 1}),
    .prototype = "cl_int first_device(cl_device_id *found)",
    .verify = verify,
};
