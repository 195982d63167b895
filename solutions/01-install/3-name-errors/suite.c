#include "../machines.h"
#include "solutions/support/errors.h"

#include <CL/cl_ext.h>

/* A shape's variant is an error: the loader's if y is 0, else that of platform number y. */
enum { VENDORS_OWN_ERROR = -9999 };

static const char *failing_call(Shape shape)
{
    return shape.y ? "clGetDeviceIDs" : "clGetPlatformIDs";
}

static void make_case(Case *test)
{
    const Shape shape = test->shape;
    use_machine(test);
    Array *total = case_in_out(test, "total", UINT, LIST(1), 1000, 2000);
    array_expect(total, 0, (double)device_count(test), shape.variant ? INFINITY : 0);
    case_text_output(test, "log", 2000, NULL);
    test->expected_result = shape.variant;
    if (shape.x == EMPTY_PLATFORM_BETWEEN)
        test->advice = "CL_DEVICE_NOT_FOUND is an answer, not a failure: that platform "
                       "has 0 devices, and the next may have more.";
    if (!shape.variant || shape.x == NO_PLATFORM)
        return;
    FakeMachine *machine = &test->scenario.machine;
    machine->error = shape.y ? 0 : shape.variant;
    /* The same error from the later ones, since the platforms may be asked in any order. */
    for (size_t i = shape.y; i && i <= machine->platforms.count; i++)
        machine->platforms.items[i - 1].error = shape.variant;
    case_label(test, "a machine whose %s fails with %d", failing_call(shape), shape.variant);
}

static char *complain(const char *log, const char *fault, const char *what)
{
    g_autofree char *shown = g_strescape(log, NULL);
    return g_strdup_printf("the log %s %s. It reads \"%.200s\"", fault, what, shown);
}

static size_t failed_platforms(const Outcome *outcome)
{
    size_t count = 0;
    LIST_EACH (call, outcome_calls(outcome))
        count += g_str_equal(call->name, "clGetDeviceIDs") &&
                 call->status == outcome_case(outcome)->shape.variant;
    return count;
}

static char *verify(const Outcome *outcome)
{
    const Shape shape = outcome_case(outcome)->shape;
    g_autofree char *log = outcome_text(outcome, "log");
    /* Code that recovers from a call that the grader made fail may tell of it. */
    if (!shape.variant)
        return *log && !outcome_had_failing_call(outcome) ? complain(log, "should be", "empty")
                                                          : NULL;
    g_autofree char *number = g_strdup_printf("%d", shape.variant);
    const bool is_known = shape.variant != VENDORS_OWN_ERROR;
    const char *pieces[] = {failing_call(shape), number,
                            is_known ? wb_error_name(shape.variant) : ""};
    for (size_t i = 0; i < G_N_ELEMENTS(pieces); i++)
        if (!strstr(log, pieces[i]))
            return complain(log, "does not mention", pieces[i]);
    if (failed_platforms(outcome) > 1)
        return g_strdup("the function goes on to a second failure, but should stop at the first");
    if (strstr(log, "(null)"))
        return complain(log, "shows that printf was given NULL for a %s, which", "may crash");
    if (!is_known && g_regex_match_simple("CL_(SUCCESS|OUT|INVALID|PLATFORM)", log, G_REGEX_RAW, 0))
        return complain(log, "gives the name of", "another error");
    const bool advises = strcasestr(log, "driver") != NULL;
    if (advises != (shape.variant == CL_PLATFORM_NOT_FOUND_KHR))
        return advises ? complain(log, "speaks of a driver, which is only for", "-1001")
                       : complain(log, "has no advice with the word", "\"driver\"");
    return NULL;
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small =
        SHAPES({ONE_GPU}, {CPU_PLATFORM_FIRST}, {CPU_DEVICE_FIRST}, {EMPTY_PLATFORM_BETWEEN},
               {NO_DEVICE}, {NO_PLATFORM, .variant = CL_PLATFORM_NOT_FOUND_KHR},
               {ONE_GPU, .variant = CL_OUT_OF_HOST_MEMORY}, {ONE_GPU, .variant = CL_INVALID_VALUE},
               {CPU_PLATFORM_FIRST, .y = 1, .variant = CL_OUT_OF_RESOURCES},
               {CPU_PLATFORM_FIRST, .y = 2, .variant = CL_INVALID_PLATFORM},
               {CPU_PLATFORM_FIRST, .y = 2, .variant = VENDORS_OWN_ERROR}, {CROWDED}),
    .prototype = "cl_int count_devices(cl_uint *total, FILE *log)",
    .verify = verify,
};
