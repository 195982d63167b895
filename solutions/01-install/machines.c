#include "machines.h"

enum { LONG_NAME = 5000, MANY_PLATFORMS = 130, MANY_DEVICES = 300 };

/* A word for each platform and a letter for each device: G, C or A for accelerator. */
static const struct {
    const char *label, *plan;
} machines[] = {
    [ONE_GPU] = {"one GPU", "G"},
    [ONLY_A_CPU] = {"a CPU and no GPU", "C"},
    [CPU_PLATFORM_FIRST] = {"the CPU's platform listed before the GPU's", "C G"},
    [CPU_DEVICE_FIRST] = {"a CPU and two GPUs on one platform", "CGG"},
    [GPU_PLATFORM_FIRST] = {"the GPU's platform listed before the CPU's", "G C"},
    [EMPTY_PLATFORM_BETWEEN] = {"a platform that has no device", "CC - G"},
    [ACCELERATOR_AND_CPU] = {"an accelerator and a CPU", "A AC"},
    [ONLY_AN_ACCELERATOR] = {"only an accelerator", "A"},
    [NO_DEVICE] = {"no device at all", "-"},
    [LONG_NAMES] = {"very long names", "GC"},
    [CROWDED] = {"hundreds of platforms and devices", NULL},
    [NO_PLATFORM] = {"no platform", ""},
};

/* The only GPU comes last, so that a list of a fixed length misses it. */
static char *crowded_plan(void)
{
    GString *plan = g_string_new(NULL);
    for (int i = 0; i < MANY_PLATFORMS + MANY_DEVICES; i++)
        g_string_append(plan, i < MANY_PLATFORMS ? "C " : "C");
    g_string_append_c(plan, 'G');
    return g_string_free(plan, FALSE);
}

static char *new_name(Case *test, const char *start)
{
    GString *name = g_string_new(NULL);
    g_string_printf(name, "%s %d", start, g_rand_int_range(test->random, 100, 1000));
    while (test->shape.x == LONG_NAMES && name->len < LONG_NAME)
        g_string_append(name, " 100% dual Ultra Pro Max");
    return g_string_free(name, FALSE);
}

static void add_device(Case *test, char letter)
{
    g_autofree char *name = new_name(test, letter == 'G'   ? "Rocket"
                                           : letter == 'C' ? "Tortoise"
                                                           : "Abacus");
    const cl_device_type type = letter == 'G'   ? CL_DEVICE_TYPE_GPU
                                : letter == 'C' ? CL_DEVICE_TYPE_CPU
                                                : CL_DEVICE_TYPE_ACCELERATOR;
    case_device(test, name, type);
}

void use_machine(Case *test)
{
    static const char *const vendors[] = {"Acme OpenCL", "Bramble Compute", "Cobalt Runtime"};
    const MachineName name = test->shape.x;
    case_label(test, "%s", machines[name].label);
    g_autofree char *plan = name == CROWDED ? crowded_plan() : g_strdup(machines[name].plan);
    g_auto(GStrv) words = g_strsplit(plan, " ", 0);
    test->scenario.machine.is_on = true;
    for (size_t i = 0; words[i]; i++) {
        FakePlatform *platform = case_platform(test, NULL);
        for (const char *letter = words[i]; g_ascii_isalpha(*letter); letter++)
            add_device(test, *letter);
        platform->name = new_name(test, vendors[i % G_N_ELEMENTS(vendors)]);
    }
}

size_t device_count(const Case *test)
{
    size_t count = 0;
    LIST_EACH (platform, test->scenario.machine.platforms)
        count += platform->devices.count;
    return count;
}

const FakeDevice *device_at(const Case *test, size_t index)
{
    LIST_EACH (platform, test->scenario.machine.platforms)
        LIST_EACH (device, platform->devices)
            if (index-- == 0)
                return device;
    return NULL;
}

const char *kind_of(const FakeDevice *device)
{
    return device->type == CL_DEVICE_TYPE_GPU   ? "GPU"
           : device->type == CL_DEVICE_TYPE_CPU ? "CPU"
                                                : "Other";
}
