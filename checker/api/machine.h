/* The machine that host code sees: one platform with one device, unless the case's setting
 * "machine" makes one up.
 *
 *   {"error", "platforms": [{"name", "error", "devices": [{"name", "type", "given", "busy"}]}]}
 *
 * An "error" is what listing the platforms, or that platform's devices, fails with. "type" is a
 * cl_device_type. The "given" device, or else the first, is the one passed to the student's
 * function. A "busy" one refuses a context. A "driver", if given, is the device's
 * CL_DRIVER_VERSION. A handle is the address of its JSON object. */
#pragma once

#include "common/json.h"

#include <CL/cl.h>

void machine_begin(void);
bool machine_is_made_up(void);
const json_t *machine(void);

/* Each gives NULL for what is no such handle. A NULL platform is the first, as under ocl-icd. */
const json_t *machine_platform(cl_platform_id handle);
const json_t *machine_device(cl_device_id handle);
const json_t *machine_platform_of(cl_device_id handle);

cl_device_id machine_given_device(void);
/* The handles of a platform's devices of a type. The caller frees the list. */
GPtrArray *machine_devices(const json_t *platform, cl_device_type type);
