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

static const FakeDevice *first_of_type(const Case *test, cl_device_type type)
{
    const FakeDevice *device;
    for (size_t i = 0; (device = device_at(test, i)) && device->type != type; i++)
        ;
    return device;
}

static char *describe(const FakeDevice *device)
{
    if (!device)
        return g_strdup("NULL");
    const char *kind = g_str_equal(kind_of(device), "Other") ? "accelerator" : kind_of(device);
    return g_strdup_printf("the %s \"%s\"", kind, device->name);
}

static char *verify(const Outcome *outcome)
{
    const Case *test = outcome_case(outcome);
    const FakeDevice *best = first_of_type(test, CL_DEVICE_TYPE_GPU);
    best = best ? best : first_of_type(test, CL_DEVICE_TYPE_CPU);
    const double position = outcome_note(outcome, "position");
    const bool is_listed =
        outcome_has_note(outcome, "position") && position >= 0 && position < INT_MAX;
    const FakeDevice *picked = is_listed ? device_at(test, (size_t)position) : NULL;
    const bool is_stray = !picked && outcome_note(outcome, "is_null") == 0;
    if (!is_stray && (picked ? picked->type : 0) == (best ? best->type : 0))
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
