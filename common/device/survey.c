#include "common/device/survey.h"

void survey_each(const DevicePaths *paths, Drivers drivers, ProbeAnswer *together)
{
    Probe *all = together ? probe_start_listing(paths, NULL, NULL) : NULL;
    g_autofree Probe **probes = g_new0(Probe *, drivers.count);
    for (size_t i = 0; i < drivers.count; i++)
        if (drivers.items[i].library && !drivers.items[i].load.failure)
            probes[i] = probe_start_listing(paths, drivers.items[i].library, NULL);
    for (size_t i = 0; i < drivers.count; i++)
        if (probes[i])
            drivers.items[i].listing = probe_finish(probes[i]);
    if (together)
        *together = probe_finish(all);
}

static void merge_listings(Survey *survey)
{
    LIST_EACH (driver, survey->drivers) {
        devices_merge(&survey->listing.devices, driver->listing.devices);
        LIST_EACH (library, driver->listing.libraries)
            list_add(survey->listing.libraries, g_strdup(*library));
    }
}

Survey survey_devices(const DevicePaths *paths)
{
    g_auto(ProbeAnswer) loader = probe_ask(paths, "loader", NULL);
    g_autofree char *repaired = vendors_private_folder(paths);
    Survey survey = {.drivers = vendors_in_folder(repaired)};
    /* One at a time, so that what runs on the device never has to read the workspace. */
    survey_each(paths, survey.drivers, NULL);
    merge_listings(&survey);
    if (survey.listing.devices.count == 0) {
        survey_clear(&survey);
        survey.drivers = vendors_registered(loader.path);
        survey_each(paths, survey.drivers, &survey.listing);
    }
    if (survey.listing.failure)
        merge_listings(&survey);
    survey.loader = g_steal_pointer(&loader.path);
    return survey;
}

void survey_clear(Survey *survey)
{
    g_clear_pointer(&survey->loader, g_free);
    drivers_clear(&survey->drivers);
    probe_answer_clear(&survey->listing);
}
