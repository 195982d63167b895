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

static json_t *new_name(Case *test, const char *start)
{
    g_autoptr(GString) name = g_string_new(NULL);
    g_string_printf(name, "%s %d", start, g_rand_int_range(test->random, 100, 1000));
    while (test->shape.x == LONG_NAMES && name->len < LONG_NAME)
        g_string_append(name, " 100% dual Ultra Pro Max");
    return json_string(name->str);
}

static json_t *new_device(Case *test, char letter)
{
    const char *name = letter == 'G' ? "Rocket" : letter == 'C' ? "Tortoise" : "Abacus";
    const cl_device_type type = letter == 'G'   ? CL_DEVICE_TYPE_GPU
                                : letter == 'C' ? CL_DEVICE_TYPE_CPU
                                                : CL_DEVICE_TYPE_ACCELERATOR;
    return json_pack("{so si}", "name", new_name(test, name), "type", (int)type);
}

json_t *use_machine(Case *test)
{
    static const char *const vendors[] = {"Acme OpenCL", "Bramble Compute", "Cobalt Runtime"};
    const MachineName name = test->shape.x;
    case_label(test, "%s", machines[name].label);
    g_autofree char *plan = name == CROWDED ? crowded_plan() : g_strdup(machines[name].plan);
    g_auto(GStrv) words = g_strsplit(plan, " ", 0);
    json_t *platforms = json_array();
    for (size_t i = 0; words[i]; i++) {
        json_t *devices = json_array();
        for (const char *letter = words[i]; g_ascii_isalpha(*letter); letter++)
            json_array_append_new(devices, new_device(test, *letter));
        json_t *vendor = new_name(test, vendors[i % G_N_ELEMENTS(vendors)]);
        json_array_append_new(platforms, json_pack("{so so}", "name", vendor, "devices", devices));
    }
    json_t *machine = json_pack("{so}", "platforms", platforms);
    json_object_set_new(test->settings, "machine", machine);
    return machine;
}

json_t *all_devices(const Case *test)
{
    const json_t *machine = json_object_get(test->settings, "machine"), *platform;
    json_t *devices = json_array();
    size_t i;
    json_array_foreach (json_object_get(machine, "platforms"), i, platform)
        json_array_extend(devices, json_object_get(platform, "devices"));
    return devices;
}

const char *kind_of(const json_t *device)
{
    const cl_device_type type = json_whole(device, "type");
    return type == CL_DEVICE_TYPE_GPU ? "GPU" : type == CL_DEVICE_TYPE_CPU ? "CPU" : "Other";
}

char *listing_of(const json_t *machine)
{
    GString *text = g_string_new(NULL);
    size_t i, j;
    const json_t *platform, *device;
    json_array_foreach (json_object_get(machine, "platforms"), i, platform) {
        g_string_append_printf(text, "Platform: %s\n", json_text(platform, "name"));
        json_array_foreach (json_object_get(platform, "devices"), j, device)
            g_string_append_printf(text, "  %s: %s\n", kind_of(device), json_text(device, "name"));
    }
    return g_string_free(text, FALSE);
}
