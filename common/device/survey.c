#include "common/device/survey.h"

#include "common/device/probe.h"

void survey_each(const DevicePaths *paths, Drivers drivers)
{
    g_autofree Probe **probes = g_new0(Probe *, drivers.count);
    for (size_t i = 0; i < drivers.count; i++)
        if (drivers.items[i].library)
            probes[i] = probe_start_listing(paths, drivers.items[i].library, NULL);
    for (size_t i = 0; i < drivers.count; i++)
        if (probes[i])
            drivers.items[i].listing = probe_finish(probes[i]);
}

static void merge_listings(Survey *survey)
{
    LIST_EACH (driver, survey->drivers) {
        devices_merge(&survey->listing.devices, driver->listing.devices);
        LIST_EACH (library, driver->listing.libraries)
            list_add(survey->listing.libraries, g_strdup(*library));
    }
}

/* One at a time, so that what runs on the device never has to read the workspace. */
static Survey survey_repaired(const DevicePaths *paths)
{
    g_autofree char *folder = vendors_private_folder(paths);
    Survey survey = {.drivers = vendors_in_folder(folder)};
    survey_each(paths, survey.drivers);
    merge_listings(&survey);
    return survey;
}

/* Together and alone at once, so that a driver that hangs is waited for only once. */
static Survey survey_registered(const DevicePaths *paths, const char *loader)
{
    Survey survey = {.drivers = vendors_registered(loader)};
    Probe *together = probe_start_listing(paths, NULL, NULL);
    survey_each(paths, survey.drivers);
    survey.listing = probe_finish(together);
    if (survey.listing.failure)
        merge_listings(&survey);
    return survey;
}

Survey survey_devices(const DevicePaths *paths)
{
    g_auto(ProbeAnswer) loader = probe_ask(paths, "loader", NULL);
    Survey survey = survey_repaired(paths);
    if (survey.listing.devices.count == 0) {
        survey_clear(&survey);
        survey = survey_registered(paths, loader.path);
    }
    survey.loader = g_steal_pointer(&loader.path);
    return survey;
}

void survey_clear(Survey *survey)
{
    g_clear_pointer(&survey->loader, g_free);
    drivers_clear(&survey->drivers);
    probe_answer_clear(&survey->listing);
}
