/* Lists the machine's devices, even when one of its drivers hangs or crashes. */
#pragma once

#include "common/device/vendors.h"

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
