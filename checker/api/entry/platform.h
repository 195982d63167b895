/* The platforms and devices of the configuration's machine, and their limits. */
#pragma once

#include "checker/api/entry/entry.h"

/* Fails the call unless `device` is a device. */
void device_require(Call *call, cl_device_id device);
/* The same, and it must take a context, on `platform` unless that is NULL. */
void device_require_usable(Call *call, cl_platform_id platform, cl_device_id device);
/* The first device of a type, or NULL and the call fails. */
cl_device_id device_of_type(Call *call, cl_platform_id platform, cl_device_type type);

/* With none left at 0. */
DeviceLimits device_limits(void);
