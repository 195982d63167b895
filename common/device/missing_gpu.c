#include "common/device/survey.h"

#include "common/device/machine.h"

#include <string.h>

static bool has_library(Drivers drivers, const char *library)
{
    return list_find(driver, drivers, g_strcmp0(driver->library, library) == 0);
}

/* Starting a driver is slow, so none is tried twice, and PoCL is not searched for a GPU. */
static void add_untried(Drivers *untried, const Survey *survey, Drivers more)
{
    LIST_EACH (driver, more)
        if (driver->library && !strstr(driver->library, "libpocl") &&
            !has_library(survey->drivers, driver->library) &&
            !has_library(*untried, driver->library))
            list_add(*untried, {.library = g_strdup(driver->library)});
    drivers_clear(&more);
}

static bool explain_unused(Drivers drivers, const Survey *survey, GString *note)
{
    LIST_EACH (driver, drivers)
        LIST_EACH (device, driver->listing.devices)
            if (device_is_gpu(&device->info) && !devices_include(survey->listing.devices, device)) {
                g_string_append_printf(note, "%s is here, but its driver, %s, is not in use. ",
                                       device->info.name, driver->library);
                return true;
            }
    return false;
}

static bool explain_unregistered(const DevicePaths *paths, const Survey *survey, GString *note)
{
    g_auto(Drivers) untried = {0};
    g_autofree char *folder = machine_path(SYSTEM_VENDORS);
    add_untried(&untried, survey, vendors_registered(survey->loader));
    add_untried(&untried, survey, vendors_in_folder(folder));
    add_untried(&untried, survey, vendors_well_known());
    survey_each(paths, untried, NULL);
    return explain_unused(untried, survey, note);
}

static bool explain_failure(const Driver *driver, GString *note)
{
    if (!driver->library)
        g_string_append_printf(note, "%s cannot be read, or names no driver. ", driver->source);
    else if (driver->listing.failure)
        g_string_append_printf(note, "The driver %s was left out: %s. ", driver->library,
                               driver->listing.failure);
    else if (driver->listing.platforms.count == 0)
        g_string_append_printf(note, "The driver %s is registered but does not start. ",
                               driver->library);
    else
        return false;
    return true;
}

bool explain_missing_gpu(const DevicePaths *paths, const Survey *survey, GString *note)
{
    if (explain_unused(survey->drivers, survey, note) || explain_unregistered(paths, survey, note))
        return false;
    bool failed = false, any_empty = false, has_gpu = false;
    LIST_EACH (driver, survey->drivers) {
        failed |= explain_failure(driver, note);
        any_empty |= driver->listing.devices.count == 0;
    }
    LIST_EACH (device, survey->listing.devices)
        has_gpu |= device_is_gpu(&device->info);
    g_auto(GStrv) nodes = machine_gpu_nodes();
    if (failed || !nodes[0] || has_gpu)
        return failed;
    g_string_append_printf(note, "There is a GPU (%s), but no OpenCL driver offers it. ", nodes[0]);
    /* A driver that starts and offers nothing may have met a GPU that was busy or asleep. */
    return any_empty;
}
