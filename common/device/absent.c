#include "common/device/absent.h"

#include "common/device/machine.h"
#include "common/device/probe.h"
#include "common/device/survey.h"
#include "common/device/vendors.h"

#include <string.h>

static const char *gpu_missed(const json_t *driver, const json_t *survey)
{
    size_t i;
    json_t *device;
    json_array_foreach (survey_devices_of(driver), i, device)
        if (listed_device_is(device, "gpu") && !survey_holds(survey, device))
            return answer_text(device, "name");
    return NULL;
}

static bool has_gpu(const json_t *survey)
{
    size_t i;
    json_t *device;
    json_array_foreach (json_object_get(survey, "devices"), i, device)
        if (listed_device_is(device, "gpu"))
            return true;
    return false;
}

/* Starting a driver is slow, so none is tried twice, and PoCL is not searched for a GPU. */
static void add_untried(json_t *drivers, json_t *more)
{
    size_t i;
    json_t *driver;
    json_array_foreach (more, i, driver) {
        const char *library = answer_text(driver, "library");
        bool skip = !library || strstr(library, "libpocl");
        for (size_t k = 0; !skip && k < json_array_size(drivers); k++)
            skip = g_strcmp0(library, answer_text(json_array_get(drivers, k), "library")) == 0;
        if (!skip)
            json_array_append(drivers, driver);
    }
    json_decref(more);
}

static bool explain_unregistered(const json_t *survey, GString *note)
{
    json_auto_t *drivers = json_copy(json_object_get(survey, "drivers"));
    g_autofree char *folder = machine_path(SYSTEM_VENDORS);
    add_untried(drivers, vendors_registered(answer_text(survey, "loader")));
    add_untried(drivers, vendors_in_folder(folder));
    add_untried(drivers, vendors_well_known());
    survey_each(drivers);
    size_t i;
    json_t *driver;
    json_array_foreach (drivers, i, driver) {
        const char *gpu = gpu_missed(driver, survey);
        if (gpu) {
            g_string_append_printf(note, "%s is here, but its driver, %s, is not in use. ", gpu,
                                   answer_text(driver, "library"));
            return true;
        }
    }
    return false;
}

static bool explain_registered(const json_t *driver, GString *note)
{
    const json_t *listing = json_object_get(driver, "listing");
    const char *library = answer_text(driver, "library");
    if (!library)
        g_string_append_printf(note, "%s cannot be read, or names no driver. ",
                               answer_text(driver, "source"));
    else if (answer_text(listing, "failure"))
        g_string_append_printf(note, "The driver %s was left out: %s. ", library,
                               answer_text(listing, "failure"));
    else if (answer_count(listing, "platforms") == 0)
        g_string_append_printf(note, "The driver %s is registered but does not start. ", library);
    else
        return false;
    return true;
}

bool absent_gpu_explain(const json_t *survey, GString *note)
{
    if (explain_unregistered(survey, note))
        return false;
    bool failed = false;
    bool any_empty = false;
    size_t i;
    json_t *driver;
    json_array_foreach (json_object_get(survey, "drivers"), i, driver) {
        failed |= explain_registered(driver, note);
        any_empty |= !survey_found_device(driver);
    }
    g_auto(GStrv) nodes = machine_gpu_nodes();
    if (failed || !nodes[0] || has_gpu(survey))
        return failed;
    g_string_append_printf(note, "There is a GPU (%s), but no OpenCL driver offers it. ", nodes[0]);
    /* A driver that starts and offers nothing may have met a GPU that was busy or asleep. */
    return any_empty;
}
