/* What the probe program (probe/main.c) tells its caller. */
#pragma once

#include "common/device_selector.h"
#include "common/schema.h"

typedef LIST_OF(char *) TextList;

typedef struct {
    DeviceInfo info;
    char *vendor; /* its PCI id, as in 0x10de */
    char *driver; /* its version */
    char *extensions;
    bool has_images, flushes_denormals;
    TextList environment; /* NAME=value settings under which it was found */
} ListedDevice;
typedef LIST_OF(ListedDevice) ListedDevices;

/* What does not bear on the question is zero. */
typedef struct {
    char *failure; /* what went wrong, if anything did */
    char *output;  /* after a failure, the last line that the driver printed, if any */
    enum { PROBE_ANSWERED, PROBE_HUNG, PROBE_DIED } ending;

    char *path;            /* loader, load: where the library lies */
    int error_number;      /* open */
    size_t group_limit;    /* run */
    TextList platforms;    /* list: their names */
    ListedDevices devices; /* list: less Oclgrind's */
    TextList libraries;    /* list: the files that were loaded */
} ProbeAnswer;

extern const Schema listed_device_schema, probe_answer_schema;

void probe_answer_clear(ProbeAnswer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ProbeAnswer, probe_answer_clear)

bool devices_include(ListedDevices devices, const ListedDevice *device);

/* Adds a copy of each of `more` that is not there yet. */
void devices_merge(ListedDevices *devices, ListedDevices more);
