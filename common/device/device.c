#include "common/device/device.h"

#include "common/device/choice_cache.h"
#include "common/device/missing_gpu.h"
#include "common/device/probe.h"

/* Why devices were passed over. */
typedef struct {
    GString *note;
    bool is_transient; /* some trouble may be gone by the next run, so the choice is not cached */
} Reasons;

static bool passes_trial(const DevicePaths *paths, const ListedDevice *device, Reasons *reasons)
{
    /* PoCL's trial would cost a second, and it is what the others fall back on. */
    if (device_rank(&device->info) == RANK_POCL_CPU)
        return true;
    g_auto(ProbeAnswer) trial = probe_finish(probe_start_kernel(paths, device, NULL));
    const char *name = device->info.name;
    if (trial.failure) {
        g_string_append_printf(reasons->note, "%s failed a test kernel: %s. ", name, trial.failure);
        reasons->is_transient = true;
        return false;
    }
    g_autofree char *shortcoming = probe_shortcoming(&trial);
    if (shortcoming)
        g_string_append_printf(reasons->note, "%s %s, so use PoCL. ", name, shortcoming);
    return !shortcoming;
}

static const ListedDevice *best_working(const DevicePaths *paths, ListedDevices devices,
                                        const char *selector, Reasons *reasons)
{
    g_autofree DeviceInfo *plain = g_new(DeviceInfo, devices.count);
    g_autofree size_t *order = g_new(size_t, devices.count);
    for (size_t i = 0; i < devices.count; i++)
        plain[i] = devices.items[i].info;
    const size_t count = devices_select(plain, devices.count, selector, order);
    for (size_t i = 0; i < count; i++)
        if (passes_trial(paths, &devices.items[order[i]], reasons))
            return &devices.items[order[i]];
    return NULL;
}

static void set_no_match(ListedDevices devices, const char *selector, const char *note,
                         GError **error)
{
    g_autoptr(GString) message = g_string_new(NULL);
    if (*selector)
        g_string_printf(message, "no working OpenCL device matches \"%s\".", selector);
    else
        g_string_assign(message, "there is no working OpenCL device.");
    if (*note)
        g_string_append_printf(message, " %s", note);
    g_string_append(message, "\nDEVICE takes gpu, cpu, an index or part of a name:");
    for (size_t i = 0; i < devices.count; i++) {
        const DeviceInfo *info = &devices.items[i].info;
        g_string_append_printf(message, "\n  %zu  %s (%s, %s)", i, info->name, info->type,
                               info->platform);
    }
    g_set_error_literal(error, DEVICE_ERROR, DEVICE_ERROR_NO_MATCH, message->str);
}

static bool choose_afresh(const DevicePaths *paths, const char *selector, Choice *choice,
                          GError **error)
{
    g_auto(Survey) survey = survey_devices(paths);
    const ProbeAnswer *listing = &survey.listing;
    if (listing->devices.count == 0) {
        g_set_error(error, DEVICE_ERROR, DEVICE_ERROR_NONE_LISTED,
                    "there is no working OpenCL device.");
        return false;
    }
    g_autoptr(GString) note = g_string_new(NULL);
    Reasons reasons = {note, false};
    const ListedDevice *device = best_working(paths, listing->devices, selector, &reasons);
    const bool wants_best = !*selector || g_ascii_strcasecmp(selector, "gpu") == 0;
    if (note->len == 0 && wants_best &&
        (!device || device_rank(&device->info) != RANK_DISCRETE_GPU))
        reasons.is_transient = explain_missing_gpu(paths, &survey, note);
    if (listing->failure && note->len == 0)
        g_string_printf(note, "The drivers could not be listed together: %s. ", listing->failure);
    if (note->len > 0)
        g_string_append(note, "Run `make doctor` for the repair.");
    if (!device) {
        set_no_match(listing->devices, selector, note->str, error);
        return false;
    }
    schema_copy(&choice_schema, &(Choice){*device, note->len ? note->str : NULL}, choice);
    if (!reasons.is_transient && !listing->failure)
        choice_cache_save(paths, selector, &survey, choice);
    return true;
}

Device *device_choose(const DevicePaths *paths, const char *selector, GError **error)
{
    selector = selector ? selector : "";
    Choice choice;
    if (!choice_cache_load(paths, selector, &choice) &&
        !choose_afresh(paths, selector, &choice, error))
        return NULL;
    const ListedDevice *chosen = &choice.device;
    Device *device = g_new(Device, 1);
    *device = (Device){
        .name = g_strdup(chosen->info.name),
        .platform = g_strdup(chosen->info.platform),
        .type = g_strdup(chosen->info.type),
        .driver = g_strdup(chosen->driver),
        .extensions = g_strdup(chosen->extensions),
        .is_pocl = device_is_pocl(&chosen->info),
        .lacks_images = !chosen->has_images,
        .flushes_denormals = chosen->flushes_denormals,
        .twin = chosen->info.twin,
        .note = g_strdup(choice.note),
        .environment = g_new0(char *, chosen->environment.count + 1),
    };
    for (size_t i = 0; i < chosen->environment.count; i++)
        device->environment[i] = g_strdup(chosen->environment.items[i]);
    schema_clear(&choice_schema, &choice);
    return device;
}

bool device_has_extension(const Device *device, const char *extension)
{
    g_auto(GStrv) offered = g_strsplit(device->extensions, " ", 0);
    return g_strv_contains((const char **)offered, extension);
}

void device_free(Device *device)
{
    if (!device)
        return;
    g_free(device->name);
    g_free(device->platform);
    g_free(device->type);
    g_free(device->driver);
    g_free(device->extensions);
    g_free(device->note);
    g_strfreev(device->environment);
    g_free(device);
}
