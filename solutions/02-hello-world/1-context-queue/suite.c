#include "grader/suite.h"

#include <CL/cl.h>

enum { ONLY_DEVICE, SECOND_GPU, BUSY_DEVICE };

static void make_case(Case *test)
{
    static const char *const labels[] = {"one device", "the last of three devices",
                                         "a device that another program has taken"};
    const size_t scene = test->shape.x;
    case_label(test, "%s", labels[scene]);
    if (scene == ONLY_DEVICE)
        return;
    case_platform(test, "Acme OpenCL");
    case_device(test, "Tortoise", CL_DEVICE_TYPE_CPU);
    case_platform(test, "Bramble Compute");
    case_device(test, "Rocket 1", CL_DEVICE_TYPE_GPU);
    FakeDevice *last = case_device(test, "Rocket 2", CL_DEVICE_TYPE_GPU);
    last->is_given = true;
    if (scene == BUSY_DEVICE) {
        last->is_busy = true;
        test->expected_result = CL_DEVICE_NOT_AVAILABLE;
        test->advice = "Here clCreateContext fails with CL_DEVICE_NOT_AVAILABLE. It says "
                       "so through its last argument: return that error at once.";
    }
}

static char *verify(const Outcome *outcome)
{
    if (outcome_case(outcome)->expected_result)
        return NULL;
    if (!outcome_note(outcome, "has_context"))
        return outcome_blame(outcome, "context", "still NULL afterwards");
    if (!outcome_note(outcome, "has_queue"))
        return outcome_blame(outcome, "queue", "still NULL afterwards");
    if (!outcome_note(outcome, "is_for_device"))
        return g_strdup("the queue is for another device than the one that was passed in");
    if (!outcome_note(outcome, "is_in_context"))
        return g_strdup("the queue belongs to another context than *context");
    if (!outcome_note(outcome, "is_in_order"))
        return g_strdup("the queue may run its commands out of order. Give it no properties");
    return NULL;
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES({ONLY_DEVICE}, {SECOND_GPU}, {BUSY_DEVICE}),
    .prototype =
        "cl_int open_device(cl_device_id device, cl_context *context, cl_command_queue *queue)",
    .verify = verify,
};
