/* Lists the machine's devices, even when one of its drivers hangs or crashes. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

#define POCL_PLATFORM "Portable Computing Language"

/* Returns an object, which the caller owns:
 *   "loader"     the path of the libOpenCL in use
 *   "devices"    as the probe lists them, less Oclgrind, each with its "environment"
 *   "drivers"    the drivers that were asked for (see vendors.h)
 *   "libraries"  the files that the listing loaded
 *   "failure"    why the drivers could not be listed together, if so */
json_t *survey_devices(void);

/* Gives each driver a "listing": the probe's answer with that driver alone, less Oclgrind. An entry
 * that brings its own "environment" is listed under that instead. */
void survey_each(json_t *drivers);

json_t *survey_devices_of(const json_t *driver);
bool survey_found_device(const json_t *driver);

/* `type` is "gpu", "cpu" or "accelerator", in any letter case. */
bool listed_device_is(const json_t *device, const char *type);
bool listed_device_is_pocl(const json_t *device);

/* Whether a survey or a listing has this device. */
bool survey_holds(const json_t *survey, const json_t *device);
