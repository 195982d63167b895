#include "grader/suite.h"

#include <CL/cl.h>

enum { ONLY_DEVICE, SECOND_GPU, BUSY_DEVICE };

static json_t *device(const char *name, cl_device_type type, bool is_given, bool is_busy)
{
    return json_pack("{ss si sb sb}", "name", name, "type", (int)type, "given", is_given, "busy",
                     is_busy);
}

static void make_case(Case *test)
{
    static const char *const labels[] = {"one device", "the last of three devices",
                                         "a device that another program has taken"};
    const size_t scene = test->shape.x;
    case_label(test, "%s", labels[scene]);
    if (scene == ONLY_DEVICE)
        return;
    json_object_set_new(
        test->settings, "machine",
        json_pack("{s[{ss s[o]} {ss s[oo]}]}", "platforms", "name", "Acme OpenCL", "devices",
                  device("Tortoise", CL_DEVICE_TYPE_CPU, false, false), "name", "Bramble Compute",
                  "devices", device("Rocket 1", CL_DEVICE_TYPE_GPU, false, false),
                  device("Rocket 2", CL_DEVICE_TYPE_GPU, true, scene == BUSY_DEVICE)));
    if (scene == BUSY_DEVICE) {
        test->expected_result = CL_DEVICE_NOT_AVAILABLE;
        test->advice = "Here clCreateContext fails with CL_DEVICE_NOT_AVAILABLE. It says "
                       "so through its last argument: return that error at once.";
    }
}

static char *verify(const Outcome *outcome)
{
    static const struct {
        const char *note, *complaint;
    } demands[] = {
        {"has_context", "*context is still NULL afterwards"},
        {"has_queue", "*queue is still NULL afterwards"},
        {"is_for_device", "the queue is for another device than the one that was passed in"},
        {"is_in_context", "the queue belongs to another context than *context"},
        {"is_in_order", "the queue may run its commands out of order. Give it no properties"},
    };
    const json_t *notes = json_object_get(outcome->reply, "notes");
    for (size_t i = 0; i < G_N_ELEMENTS(demands) && !outcome->run.test->expected_result; i++)
        if (json_decimal(notes, demands[i].note) == 0)
            return g_strdup(demands[i].complaint);
    return NULL;
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES({ONLY_DEVICE}, {SECOND_GPU}, {BUSY_DEVICE}),
    .prototype =
        "cl_int open_device(cl_device_id device, cl_context *context, cl_command_queue *queue)",
    .verify = verify,
};
