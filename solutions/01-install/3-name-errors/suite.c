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
    json_t *machine = use_machine(test);
    g_autoptr(json_t) devices = all_devices(test);
    Array *total = case_in_out(test, "total", UINT, LIST(1), 1000, 2000);
    array_expect(total, 0, (double)json_array_size(devices), shape.variant ? INFINITY : 0);
    case_text_output(test, "log", 2000, NULL);
    test->expected_result = shape.variant;
    if (shape.x == EMPTY_PLATFORM_BETWEEN)
        test->advice = "CL_DEVICE_NOT_FOUND is an answer, not a failure: that platform "
                       "has 0 devices, and the next may have more.";
    if (!shape.variant || shape.x == NO_PLATFORM)
        return;
    const json_t *platforms = json_object_get(machine, "platforms");
    json_object_set_new(shape.y ? json_array_get(platforms, shape.y - 1) : machine, "error",
                        json_integer(shape.variant));
    /* The same error from both, since the platforms may be asked in any order. */
    if (shape.y == 1)
        json_object_set_new(json_array_get(platforms, 1), "error", json_integer(shape.variant));
    case_label(test, "a machine whose %s fails with %d", failing_call(shape), shape.variant);
}

static char *complain(const char *log, const char *fault, const char *what)
{
    g_autofree char *shown = g_strescape(log, NULL);
    return g_strdup_printf("the log %s %s. It reads \"%.200s\"", fault, what, shown);
}

static size_t failed_platforms(const Outcome *outcome)
{
    size_t i, count = 0;
    const json_t *call;
    json_array_foreach (outcome_calls(outcome), i, call)
        count += g_str_equal(json_text(call, "name"), "clGetDeviceIDs") &&
                 json_whole(call, "status") == outcome->run.test->shape.variant;
    return count;
}

static char *verify(const Outcome *outcome)
{
    const Shape shape = outcome->run.test->shape;
    g_autofree char *log = outcome_text(outcome, "log");
    /* Code that recovers from a call that the grader made fail may tell of it. */
    if (!shape.variant)
        return *log && !outcome->run.fail_call ? complain(log, "should be", "empty") : NULL;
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
               {CPU_PLATFORM_FIRST, 1, .variant = CL_OUT_OF_RESOURCES},
               {CPU_PLATFORM_FIRST, 2, .variant = CL_INVALID_PLATFORM},
               {CPU_PLATFORM_FIRST, 2, .variant = VENDORS_OWN_ERROR}, {CROWDED}),
    .prototype = "cl_int count_devices(cl_uint *total, FILE *log)",
    .verify = verify,
};
