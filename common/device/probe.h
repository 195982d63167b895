/* Puts questions to the probe program (probe/main.c), which may hang or crash with a driver. The
 * caller clears each answer. */
#pragma once

#include "common/device/answer.h"
#include "common/device/device.h"

typedef struct Probe Probe;

char *probe_path(const DevicePaths *paths);

/* `question` is "loader", "load" or "open". */
ProbeAnswer probe_ask(const DevicePaths *paths, const char *question, const char *about);

/* These two return at once, so that several probes can run together. `setting` is NULL, NAME=value
 * to add to the environment, or a bare NAME to remove. */

/* Lists the devices of one driver, or with a NULL `library` those that any program would see. */
Probe *probe_start_listing(const DevicePaths *paths, const char *library, const char *setting);
/* Runs a tiny kernel. */
Probe *probe_start_kernel(const DevicePaths *paths, const ListedDevice *device,
                          const char *setting);

/* Waits, and frees the probe. */
ProbeAnswer probe_finish(Probe *probe);

/* Given the answer of a kernel that ran, says why the course still cannot use the device, in words
 * that follow its name; or returns NULL. The caller frees it. */
char *probe_shortcoming(const ProbeAnswer *answer);
