#include "checker/api/machine.h"

#include "grader/runner/job.h"

static json_t *usual;
static GHashTable *owners; /* device -> its platform */
static json_t *given;

static const json_t *made_up(void)
{
    return json_object_get(json_object_get(job.request, "settings"), "machine");
}

bool machine_is_made_up(void)
{
    return made_up() != NULL;
}

const json_t *machine(void)
{
    return made_up() ? made_up() : usual;
}

void machine_begin(void)
{
    /* The simulator claims every type, so the judge says which the real device has. */
    const bool is_gpu = g_str_equal(json_text(job.request, "device_type"), "gpu");
    json_decref(usual);
    usual = json_pack("{s[{s[{si}]}]}", "platforms", "devices", "type",
                      (int)(is_gpu ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU));
    g_clear_pointer(&owners, g_hash_table_unref);
    owners = g_hash_table_new(NULL, NULL);
    given = NULL;
    size_t i, j;
    json_t *platform, *device;
    json_array_foreach (json_object_get(machine(), "platforms"), i, platform) {
        json_array_foreach (json_object_get(platform, "devices"), j, device) {
            g_hash_table_insert(owners, device, platform);
            given = !given || json_flag(device, "given") ? device : given;
        }
    }
}

const json_t *machine_platform(cl_platform_id handle)
{
    size_t i;
    const json_t *platform;
    json_array_foreach (json_object_get(machine(), "platforms"), i, platform) {
        if (!handle || handle == (cl_platform_id)platform)
            return platform;
    }
    return NULL;
}

const json_t *machine_platform_of(cl_device_id handle)
{
    return g_hash_table_lookup(owners, handle);
}

const json_t *machine_device(cl_device_id handle)
{
    return machine_platform_of(handle) ? (const json_t *)handle : NULL;
}

cl_device_id machine_given_device(void)
{
    return (cl_device_id)given;
}

GPtrArray *machine_devices(const json_t *platform, cl_device_type type)
{
    GPtrArray *found = g_ptr_array_new();
    size_t i;
    json_t *device;
    json_array_foreach (json_object_get(platform, "devices"), i, device) {
        if (type & (json_whole(device, "type") | (i == 0 ? CL_DEVICE_TYPE_DEFAULT : 0)))
            g_ptr_array_add(found, device);
    }
    return found;
}
