/* The platforms and devices that host code sees: those of checker/api/machine.h, with a modest
 * GPU's limits. */
#pragma once

#include "checker/api/call.h"

/* Fails the call unless `device` is a device. */
void device_require(Call *call, cl_device_id device);
/* The same, and it must take a context, on `platform` unless that is NULL. */
void device_require_usable(Call *call, cl_platform_id platform, cl_device_id device);
/* The first device of a type, or NULL and the call fails. */
cl_device_id device_of_type(Call *call, cl_platform_id platform, cl_device_type type);

/* A suite may lower these through the settings of the same names. */
size_t device_max_group_size(void);
size_t device_local_bytes(void);
size_t device_max_buffer_bytes(void);
