/* Puts questions to the probe program (probe/main.c), which may hang or crash with a driver. The
 * caller clears each answer. */
#pragma once

#include "common/device/device.h"

/* What does not bear on the question is zero. */
typedef struct {
    char *failure; /* what went wrong, if anything did */
    char *output;  /* after a failure, the last line that the driver printed, if any */
    enum { PROBE_ANSWERED, PROBE_HUNG, PROBE_DIED } ending;

    char *path;         /* loader, load: where the library lies */
    int error_number;   /* open */
    size_t group_limit; /* run */
    TextList platforms; /* list: their names */
    Devices devices;    /* list: less Oclgrind's */
    TextList libraries; /* list: the files that were loaded */
} ProbeAnswer;

extern const Schema probe_answer_schema;

void probe_answer_clear(ProbeAnswer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ProbeAnswer, probe_answer_clear)

bool devices_include(Devices devices, const Device *device);

/* Adds a copy of each of `more` that is not there yet. */
void devices_merge(Devices *devices, Devices more);

typedef struct Probe Probe;

char *probe_path(const DevicePaths *paths);

/* `question` is "loader", "load" or "open". */
ProbeAnswer probe_ask(const DevicePaths *paths, const char *question, const char *about);

/* These two return at once, so that several probes can run together. `setting` is NULL, NAME=value
 * to add to the environment, or a bare NAME to remove. */

/* Lists the devices of one driver, or with a NULL `library` those that any program would see. */
Probe *probe_start_listing(const DevicePaths *paths, const char *library, const char *setting);
/* Runs a tiny kernel. */
Probe *probe_start_kernel(const DevicePaths *paths, const Device *device, const char *setting);

/* Waits, and frees the probe. */
ProbeAnswer probe_finish(Probe *probe);

/* Given the answer of a kernel that ran, says why the course still cannot use the device, in words
 * that follow its name; or returns NULL. The caller frees it. */
char *probe_shortcoming(const ProbeAnswer *answer);
