/* The steps of choosing a device: the survey, a word on a missing GPU, and the cache. */
#pragma once

#include "common/device/vendors.h"

/* Lists the machine's devices, even when one of its drivers hangs or crashes. */
typedef struct {
    char *loader;    /* the path of the libOpenCL in use, or NULL */
    Drivers drivers; /* those that were asked for */
    /* All their devices and libraries. A failure says why they could not be listed together. */
    ProbeAnswer listing;
} Survey;

Survey survey_devices(const DevicePaths *paths);
void survey_clear(Survey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)

/* Gives each driver that may load its listing alone, and `together`, unless it is NULL, the one
 * that any program gets. All run at once, so that a driver that hangs is waited for only once. */
void survey_each(const DevicePaths *paths, Drivers drivers, ProbeAnswer *together);

/* Works out why a survey holds no GPU, or only an integrated one. Appends a sentence for each
 * driver that might have offered a GPU, and nothing on a machine that simply has none. Returns
 * whether a driver failed in a way that may be gone by the next run. */
bool explain_missing_gpu(const DevicePaths *paths, const Survey *survey, GString *note);

/* Remembers a choice of device for as long as nothing that it depends on changes. Loading gives
 * NULL if there is none; the caller frees it. */
Device *choice_cache_load(const DevicePaths *paths, const char *selector);

/* Does nothing where the workspace cannot be written. */
void choice_cache_save(const DevicePaths *paths, const char *selector, const Survey *survey,
                       Device *device);
