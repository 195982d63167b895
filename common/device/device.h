/* Chooses the OpenCL device to grade on. Drivers are only ever loaded in child processes. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *name;
    char *platform;
    char *type;   /* "gpu", "cpu" or "accelerator" */
    char *driver; /* its version, so that a new driver outdates cached verdicts */
    char *extensions;
    bool is_pocl;
    bool lacks_images;
    bool flushes_denormals;
    unsigned twin;      /* which one, among devices with this platform and name */
    char *note;         /* why a better device was passed over, or NULL */
    char **environment; /* NAME=value settings under which the device was found */
} Device;

typedef struct {
    const char *libexec; /* the folder of the probe program */
    const char *state; /* holds the cached choices, and the vendors folder that the doctor fills */
} DevicePaths;

#define DEVICE_ERROR g_quark_from_static_string("device")
enum { DEVICE_ERROR_NO_MATCH, DEVICE_ERROR_NONE_LISTED };

/* The best device that matches (see common/device_selector.h) and works. The error's message is
 * ready to show to a student. */
Device *device_choose(const DevicePaths *paths, const char *selector, GError **error);
bool device_has_extension(const Device *device, const char *extension);
void device_free(Device *device);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Device, device_free)
