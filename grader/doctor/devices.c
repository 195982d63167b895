/* Which devices the drivers offer, and whether a kernel runs on each. */
#include "grader/doctor/internal.h"

#include <unistd.h>

/* Whether the driver offers a device once this setting is made. */
static bool helps(const Doctor *doctor, const Driver *driver, const char *setting)
{
    g_auto(ProbeAnswer) listing =
        probe_finish(probe_start_listing(&doctor->paths, driver->library, setting));
    return listing.devices.count > 0;
}

bool explain_no_device(Doctor *doctor, const Driver *driver)
{
    static const char *const filters[] = {"CUDA_VISIBLE_DEVICES", "POCL_DEVICES",
                                          "ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES",
                                          "GPU_DEVICE_ORDINAL",   "ZE_AFFINITY_MASK"};
    for (size_t i = 0; i < G_N_ELEMENTS(filters); i++) {
        if (!g_getenv(filters[i]) || !helps(doctor, driver, filters[i]))
            continue;
        suggest(add_fault(doctor, "driver", "devices-hidden",
                          "%s=\"%s\" hides every device of %s. If a job scheduler set it, "
                          "ask that for a GPU instead of changing it.",
                          filters[i], g_getenv(filters[i]), driver->library),
                "unset %s", filters[i]);
        return true;
    }
    if (g_strcmp0(driver_platform(driver), "rusticl") != 0)
        return false;
    static const char *const mesa[] = {"RUSTICL_ENABLE=radeonsi", "RUSTICL_ENABLE=iris",
                                       "RUSTICL_ENABLE=nouveau", "RUSTICL_ENABLE=panfrost",
                                       "RUSTICL_ENABLE=llvmpipe"};
    for (size_t i = 0; i < G_N_ELEMENTS(mesa); i++) {
        if (!helps(doctor, driver, mesa[i]))
            continue;
        suggest(add_note(doctor, "driver", "rusticl-disabled",
                         "Mesa's rusticl offers a device only when RUSTICL_ENABLE names its "
                         "driver. It takes a name, not 1."),
                "export %s", mesa[i]);
        return true;
    }
    return false;
}

static void gather_devices(Doctor *doctor)
{
    devices_merge(&doctor->report.devices, doctor->together.devices);
    LIST_EACH (driver, doctor->drivers) {
        const bool rescued = doctor->together.failure && doctor->repaired.count == 0 &&
                             driver->origin == ORIGIN_REGISTERED;
        if (!driver_is_seen(doctor, driver) && (rescued || driver_is_repaired(doctor, driver)))
            devices_merge(&doctor->report.devices, driver->listing.devices);
    }
}

static void explain_nothing(Doctor *doctor)
{
    const char *symptom = doctor->together.platforms.count > 0
                              ? "No platform has a device to grade on."
                              : "There is no platform: clGetPlatformIDs returns -1001.";
    LIST_EACH (driver, doctor->drivers)
        if (driver_works(driver) || g_strcmp0(driver_platform(driver), POCL_PLATFORM) == 0) {
            add_fault(doctor, "platforms", "nothing-listed", "%s", symptom);
            return;
        }
    suggest_installing(add_fault(doctor, "platforms", "no-driver",
                                 "%s The loader only finds drivers, and no working one is "
                                 "installed. PoCL runs the whole course on any CPU.",
                                 symptom),
                       "pocl");
}

void examine_devices(Doctor *doctor)
{
    gather_devices(doctor);
    if (doctor->report.devices.count == 0)
        explain_nothing(doctor);
    LIST_EACH (device, doctor->report.devices)
        add_ok(doctor, "device", "%s (%s, %s %s)", device->info.name, device->info.type,
               device->info.platform, device->driver);
}

static char *pocl_cache(void)
{
    if (vendors_setting("POCL_CACHE_DIR"))
        return g_strdup(g_getenv("POCL_CACHE_DIR"));
    return g_build_filename(g_get_user_cache_dir(), "pocl", "uncached", NULL);
}

static bool can_fill(const char *folder)
{
    if (g_file_test(folder, G_FILE_TEST_EXISTS))
        return g_file_test(folder, G_FILE_TEST_IS_DIR) && access(folder, W_OK | X_OK) == 0;
    g_autofree char *parent = g_path_get_dirname(folder);
    return !g_str_equal(parent, folder) && can_fill(parent);
}

static bool explain_pocl(Doctor *doctor)
{
    g_autofree char *cache = pocl_cache();
    g_autofree char *linker = g_find_program_in_path("ld");
    if (!can_fill(cache))
        suggest(add_fault(doctor, "kernel", "pocl-cache",
                          "PoCL cannot write to its cache, %s. It then lists no device, or "
                          "fails every build with -11. The grader is spared, as it brings a "
                          "cache of its own.",
                          cache),
                "export POCL_CACHE_DIR=$(mktemp -d)");
    else if (!linker)
        suggest_installing(add_fault(doctor, "kernel", "pocl-linker",
                                     "PoCL links each kernel with the linker ld, which is "
                                     "not on PATH."),
                           "binutils");
    else
        return false;
    return true;
}

static void explain_shortcoming(Doctor *doctor, const char *name, const char *shortcoming)
{
    Step *step =
        add_fault(doctor, "kernel", "small-groups",
                  "%s runs kernels, but %s. Use PoCL, or a newer driver.", name, shortcoming);
    if (!list_find(device, doctor->report.devices, device_is_pocl(&device->info)))
        suggest_installing(step, "pocl");
}

static void judge_kernel(Doctor *doctor, const Device *device, const ProbeAnswer *answer)
{
    const char *name = device->info.name;
    const char *failure = answer->failure, *output = answer->output;
    doctor->report.kernel_ran |= !failure;
    g_autofree char *shortcoming = failure ? NULL : probe_shortcoming(answer);
    if (shortcoming)
        explain_shortcoming(doctor, name, shortcoming);
    else if (!failure)
        add_ok(doctor, "kernel", "right answers on %s", name);
    else if (!device_is_pocl(&device->info) || !explain_pocl(doctor))
        add_fault(doctor, "kernel", "kernel-failed", "A test kernel failed on %s: %s%s%s.", name,
                  failure, output ? ". The driver printed: " : "", output ? output : "");
}

void examine_kernels(Doctor *doctor)
{
    const Devices devices = doctor->report.devices;
    g_autofree Probe **probes = g_new0(Probe *, devices.count);
    /* A kernel from PoCL's cache would prove nothing about its compiler and linker. */
    for (size_t i = 0; i < devices.count; i++)
        probes[i] = probe_start_kernel(&doctor->paths, &devices.items[i], "POCL_KERNEL_CACHE=0");
    for (size_t i = 0; i < devices.count; i++) {
        g_auto(ProbeAnswer) answer = probe_finish(probes[i]);
        judge_kernel(doctor, &devices.items[i], &answer);
    }
}
