#include "../machines.h"

static const char *const advice[] = {
    [ONE_GPU] = "The grader makes up its machines, and reads only what you print to `out`.",
    [EMPTY_PLATFORM_BETWEEN] = ("For such a platform clGetDeviceIDs returns CL_DEVICE_NOT_FOUND, "
                                "and need not set the count. Look at what it returns."),
    [LONG_NAMES] = ("No array of a fixed size holds every name. Ask for the size, allocate that "
                    "much, and ask again. Print a name through \"%s\": it may hold a % sign."),
    [CROWDED] = "No array of a fixed length holds every list. Ask for the count first.",
};

static void make_case(Case *test)
{
    use_machine(test);
    g_autoptr(GString) listing = g_string_new(NULL);
    LIST_EACH (platform, test->scenario.machine.platforms) {
        g_string_append_printf(listing, "Platform: %s\n", platform->name);
        LIST_EACH (device, platform->devices)
            g_string_append_printf(listing, "  %s: %s\n", kind_of(device), device->name);
    }
    case_text_output(test, "out", listing->len + 1000, listing->str);
    test->advice = advice[test->shape.x];
}

static const Wording warnings[] = {
    {"[\\w\\]] *[=!]= *CL_DEVICE_TYPE_[GC]PU\\b|\\bCL_DEVICE_TYPE_[GC]PU *[=!]= *[a-z]|"
     "\\bcase +CL_DEVICE_TYPE_[GC]PU\\b",
     false, "a device's type is a bit field, and this tests all of it at once",
     "A driver may set more than one bit, such as CL_DEVICE_TYPE_DEFAULT beside "
     "CL_DEVICE_TYPE_GPU. Test the one bit, as in type & CL_DEVICE_TYPE_GPU."},
    {0},
};

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES({ONE_GPU}, {CPU_PLATFORM_FIRST}, {CPU_DEVICE_FIRST}, {ACCELERATOR_AND_CPU},
                    {EMPTY_PLATFORM_BETWEEN}, {LONG_NAMES}, {CROWDED}),
    .prototype = "void list_devices(FILE *out)",
    .host_warnings = warnings,
    .skips_failure_paths = true,
};
