#include "../machines.h"

static const char *const advice[] = {
    [CPU_PLATFORM_FIRST] = ("The order of the platforms means nothing. Look for a GPU on every one "
                            "before you settle for a CPU on any."),
    [GPU_PLATFORM_FIRST] = "Stop at the first match, or a later platform overwrites it.",
    [CPU_DEVICE_FIRST] = "A platform's first device need not be its best. Ask for the type.",
    [ONLY_A_CPU] =
        ("When a platform lacks the type, clGetDeviceIDs returns CL_DEVICE_NOT_FOUND and "
         "leaves your variable as it was."),
    [EMPTY_PLATFORM_BETWEEN] = "CL_DEVICE_NOT_FOUND speaks of one platform. Go on to the next.",
    [ACCELERATOR_AND_CPU] = "Not every device that is no GPU is a CPU. Ask for the type.",
    [CROWDED] = "No array of a fixed length holds every list. Ask for the count first.",
};

static void make_case(Case *test)
{
    use_machine(test);
    case_text_output(test, "picked", 100, NULL); /* its name, for `make run` */
    test->advice = advice[test->shape.x];
}

static const json_t *first_of_kind(const json_t *devices, const char *kind)
{
    for (size_t i = 0; i < json_array_size(devices); i++)
        if (g_str_equal(kind_of(json_array_get(devices, i)), kind))
            return json_array_get(devices, i);
    return NULL;
}

static char *describe(const json_t *device)
{
    if (!device)
        return g_strdup("NULL");
    const char *kind = g_str_equal(kind_of(device), "Other") ? "accelerator" : kind_of(device);
    return g_strdup_printf("the %s \"%s\"", kind, json_text(device, "name"));
}

static char *verify(const Outcome *outcome)
{
    g_autoptr(json_t) devices = all_devices(outcome->run.test);
    const json_t *best = first_of_kind(devices, "GPU");
    best = best ? best : first_of_kind(devices, "CPU");
    const json_t *notes = json_object_get(outcome->reply, "notes");
    const double position = json_decimal(notes, "position");
    const json_t *picked = json_object_get(notes, "position") && position >= 0 && position < INT_MAX
                               ? json_array_get(devices, (size_t)position)
                               : NULL;
    const bool is_stray = !picked && json_decimal(notes, "is_null") == 0;
    if (!is_stray && json_whole(picked, "type") == json_whole(best, "type"))
        return NULL;
    g_autofree char *got = describe(picked), *wanted = describe(best);
    return g_strdup_printf("the function returns %s where it should return %s",
                           is_stray ? "something that is no device" : got, wanted);
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES({ONE_GPU}, {ONLY_A_CPU}, {CPU_PLATFORM_FIRST}, {GPU_PLATFORM_FIRST},
                    {CPU_DEVICE_FIRST}, {EMPTY_PLATFORM_BETWEEN}, {ACCELERATOR_AND_CPU},
                    {ONLY_AN_ACCELERATOR}, {NO_DEVICE}, {CROWDED}),
    .prototype = "cl_device_id pick_device(void)",
    .skips_failure_paths = true,
    .verify = verify,
};
