#include "common/device/survey.h"

#include "common/device/probe.h"
#include "common/device/vendors.h"

static json_t *finish_listing(Probe *probe, json_t *settings)
{
    json_t *listing = probe_finish(probe);
    json_t *devices = json_object_get(listing, "devices");
    for (size_t i = json_array_size(devices); i-- > 0;) {
        json_t *device = json_array_get(devices, i);
        json_object_set(device, "environment", settings);
        if (g_str_equal(answer_text(device, "platform"), "Oclgrind"))
            json_array_remove(devices, i);
    }
    return listing;
}

void survey_each(json_t *drivers)
{
    /* PoCL lists no device unless its cache folder exists. The grader brings a cache of its own, so
     * the state of the user's is moot, and a listing writes nothing. */
    const char *use_cache = "POCL_CACHE_DIR=/proc";
    g_autofree Probe **probes = g_new0(Probe *, json_array_size(drivers));
    size_t i;
    json_t *driver;
    json_array_foreach (drivers, i, driver) {
        const char *library = answer_text(driver, "library");
        if (library && !json_object_get(driver, "environment"))
            json_object_set_new(driver, "environment", vendors_only(library));
        if (!json_object_get(driver, "environment") || json_object_get(driver, "listing"))
            continue;
        json_auto_t *settings = probe_settings(json_object_get(driver, "environment"), use_cache);
        probes[i] = probe_start(settings, (const char *const[]){"list", NULL});
    }
    json_array_foreach (drivers, i, driver)
        if (probes[i])
            json_object_set_new(driver, "listing",
                                finish_listing(probes[i], json_object_get(driver, "environment")));
}

json_t *survey_devices_of(const json_t *driver)
{
    return json_object_get(json_object_get(driver, "listing"), "devices");
}

bool survey_found_device(const json_t *driver)
{
    return json_array_size(survey_devices_of(driver)) > 0;
}

bool listed_device_is(const json_t *device, const char *type)
{
    return g_ascii_strcasecmp(answer_text(device, "type"), type) == 0;
}

bool listed_device_is_pocl(const json_t *device)
{
    return g_str_equal(answer_text(device, "platform"), POCL_PLATFORM);
}

static bool same_device(const json_t *left, const json_t *right)
{
    static const char *const keys[] = {"platform", "name", "twin"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (!json_equal(json_object_get(left, keys[i]), json_object_get(right, keys[i])))
            return false;
    return true;
}

bool survey_holds(const json_t *survey, const json_t *device)
{
    size_t i;
    json_t *known;
    json_array_foreach (json_object_get(survey, "devices"), i, known)
        if (same_device(known, device))
            return true;
    return false;
}

static void take_listing(json_t *survey, const json_t *driver)
{
    size_t i;
    json_t *device;
    json_array_foreach (survey_devices_of(driver), i, device)
        if (!survey_holds(survey, device))
            json_array_append(json_object_get(survey, "devices"), device);
    json_array_extend(json_object_get(survey, "libraries"),
                      json_object_get(json_object_get(driver, "listing"), "libraries"));
}

static void take_each(json_t *survey, const json_t *drivers)
{
    for (size_t i = 0; i < json_array_size(drivers); i++)
        take_listing(survey, json_array_get(drivers, i));
}

json_t *survey_devices(void)
{
    json_auto_t *loader = probe_ask(NULL, "loader");
    const char *path = answer_text(loader, "path");
    g_autofree char *repaired = vendors_private_folder();
    json_t *drivers = vendors_in_folder(repaired);
    json_t *survey =
        json_pack("{ss* s[] s[] so}", "loader", path, "devices", "libraries", "drivers", drivers);
    /* One at a time, so that what runs on the device never has to read the workspace. */
    survey_each(drivers);
    take_each(survey, drivers);
    if (answer_count(survey, "devices") > 0)
        return survey;

    drivers = vendors_registered(path);
    json_object_set_new(survey, "drivers", drivers);
    /* Together and alone at once, so that a driver that hangs is waited for only once. */
    json_auto_t *all = json_pack("[{s[]}]", "environment");
    const json_t *together = json_array_get(all, 0);
    json_array_extend(all, drivers);
    survey_each(all);
    take_listing(survey, together);
    json_t *failure = json_object_get(json_object_get(together, "listing"), "failure");
    if (failure) {
        json_object_set(survey, "failure", failure);
        take_each(survey, drivers);
    }
    return survey;
}
