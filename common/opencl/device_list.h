/* Lists the OpenCL devices, which loads their drivers into this process. It needs only libc and
 * OpenCL. */
#pragma once

#include "common/device_selector.h"

#include <CL/cl.h>

enum { MOST_DEVICES = 64 };

typedef struct {
    size_t count, platform_count;
    DeviceInfo devices[MOST_DEVICES];
    cl_device_id ids[MOST_DEVICES];
    char *platforms[MOST_DEVICES]; /* their names, those with no device too */
} DeviceList;

/* Asks only the platform of this name for devices, unless it is NULL. The caller clears the list.
 */
void device_list_read(DeviceList *list, const char *only_platform);
void device_list_clear(DeviceList *list);

/* The device that another process listed, or NULL. An empty `name` stands for any. */
cl_device_id device_find(const char *platform, const char *name, unsigned twin);

/* With no control characters, and empty if the driver refuses. The caller frees it. */
char *device_text(cl_device_id device, cl_device_info what);
