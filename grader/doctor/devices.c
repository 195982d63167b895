/* Which devices the drivers offer, and whether a kernel runs on each. */
#include "grader/doctor/exam.h"

#include <string.h>
#include <unistd.h>

/* Whether the driver offers a device once this setting is made. */
static bool helps(const json_t *driver, const char *setting)
{
    json_auto_t *trial = json_pack("[{so}]", "environment",
                                   probe_settings(json_object_get(driver, "environment"), setting));
    survey_each(trial);
    return survey_found_device(json_array_get(trial, 0));
}

bool explain_no_device(Exam *exam, const json_t *driver)
{
    static const char *const filters[] = {"CUDA_VISIBLE_DEVICES", "POCL_DEVICES",
                                          "ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES",
                                          "GPU_DEVICE_ORDINAL",   "ZE_AFFINITY_MASK"};
    const char *library = answer_text(driver, "library");
    for (size_t i = 0; i < G_N_ELEMENTS(filters); i++) {
        if (!g_getenv(filters[i]) || !helps(driver, filters[i]))
            continue;
        exam_repair(exam_fault(exam, "driver", "devices-hidden",
                               "%s=\"%s\" hides every device of %s. If a job scheduler set it, "
                               "ask that for a GPU instead of changing it.",
                               filters[i], g_getenv(filters[i]), library),
                    "unset %s", filters[i]);
        return true;
    }
    if (g_strcmp0(driver_platform(driver), "rusticl") != 0)
        return false;
    static const char *const mesa[] = {"RUSTICL_ENABLE=radeonsi", "RUSTICL_ENABLE=iris",
                                       "RUSTICL_ENABLE=nouveau", "RUSTICL_ENABLE=panfrost",
                                       "RUSTICL_ENABLE=llvmpipe"};
    for (size_t i = 0; i < G_N_ELEMENTS(mesa); i++) {
        if (!helps(driver, mesa[i]))
            continue;
        exam_repair(exam_note(exam, "driver", "rusticl-disabled",
                              "Mesa's rusticl offers a device only when RUSTICL_ENABLE names its "
                              "driver. It takes a name, not 1."),
                    "export %s", mesa[i]);
        return true;
    }
    return false;
}

static void gather_devices(Exam *exam)
{
    json_array_extend(exam->devices, survey_devices_of(exam->together));
    const json_t *listing = json_object_get(exam->together, "listing");
    size_t i;
    json_t *driver;
    json_array_foreach (exam->drivers, i, driver) {
        const bool rescued = answer_text(listing, "failure") &&
                             json_array_size(exam->repaired) == 0 &&
                             g_str_equal(answer_text(driver, "place"), "registered");
        if (!driver_is_seen(exam, driver) && (rescued || driver_is_repaired(exam, driver)))
            json_array_extend(exam->devices, survey_devices_of(driver));
    }
}

static void explain_nothing(Exam *exam)
{
    const json_t *listing = json_object_get(exam->together, "listing");
    const char *symptom = answer_count(listing, "platforms") > 0
                              ? "No platform has a device to grade on."
                              : "There is no platform: clGetPlatformIDs returns -1001.";
    size_t i;
    json_t *driver;
    json_array_foreach (exam->drivers, i, driver)
        if (survey_found_device(driver) || g_strcmp0(driver_platform(driver), POCL_PLATFORM) == 0) {
            exam_fault(exam, "platforms", "nothing-listed", "%s", symptom);
            return;
        }
    exam_repair_by_installing(exam_fault(exam, "platforms", "no-driver",
                                         "%s The loader only finds drivers, and no working one is "
                                         "installed. PoCL runs the whole course on any CPU.",
                                         symptom),
                              "pocl");
}

void examine_devices(Exam *exam)
{
    gather_devices(exam);
    if (json_array_size(exam->devices) == 0)
        explain_nothing(exam);
    size_t i;
    json_t *device;
    json_array_foreach (exam->devices, i, device)
        exam_ok(exam, "device", "%s (%s, %s %s)", answer_text(device, "name"),
                answer_text(device, "type"), answer_text(device, "platform"),
                answer_text(device, "driver"));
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

static bool explain_pocl(Exam *exam)
{
    g_autofree char *cache = pocl_cache();
    g_autofree char *linker = g_find_program_in_path("ld");
    if (!can_fill(cache))
        exam_repair(exam_fault(exam, "kernel", "pocl-cache",
                               "PoCL cannot write to its cache, %s. It then lists no device, or "
                               "fails every build with -11. The grader is spared, as it brings a "
                               "cache of its own.",
                               cache),
                    "export POCL_CACHE_DIR=$(mktemp -d)");
    else if (!linker)
        exam_repair_by_installing(exam_fault(exam, "kernel", "pocl-linker",
                                             "PoCL links each kernel with the linker ld, which is "
                                             "not on PATH."),
                                  "binutils");
    else
        return false;
    return true;
}

static void explain_shortcoming(Exam *exam, const char *name, const char *shortcoming)
{
    json_t *line =
        exam_fault(exam, "kernel", "small-groups",
                   "%s runs kernels, but %s. Use PoCL, or a newer driver.", name, shortcoming);
    size_t i;
    json_t *device;
    json_array_foreach (exam->devices, i, device)
        if (listed_device_is_pocl(device))
            return;
    exam_repair_by_installing(line, "pocl");
}

static void judge_kernel(Exam *exam, const json_t *device, const json_t *answer)
{
    const char *name = answer_text(device, "name");
    const char *failure = answer_text(answer, "failure");
    const char *output = answer_text(answer, "output");
    exam->kernel_ran |= !failure;
    g_autofree char *shortcoming = failure ? NULL : probe_shortcoming(answer);
    if (shortcoming)
        explain_shortcoming(exam, name, shortcoming);
    else if (!failure)
        exam_ok(exam, "kernel", "right answers on %s", name);
    else if (!listed_device_is_pocl(device) || !explain_pocl(exam))
        exam_fault(exam, "kernel", "kernel-failed", "A test kernel failed on %s: %s%s%s.", name,
                   failure, output ? ". The driver printed: " : "", output ? output : "");
}

void examine_kernels(Exam *exam)
{
    g_autofree Probe **probes = g_new0(Probe *, json_array_size(exam->devices));
    size_t i;
    json_t *device;
    json_array_foreach (exam->devices, i, device) {
        /* A kernel from PoCL's cache would prove nothing about its compiler and linker. */
        json_auto_t *settings =
            probe_settings(json_object_get(device, "environment"), "POCL_KERNEL_CACHE=0");
        probes[i] = probe_start_kernel(device, settings);
    }
    json_array_foreach (exam->devices, i, device) {
        json_auto_t *answer = probe_finish(probes[i]);
        judge_kernel(exam, device, answer);
    }
}
