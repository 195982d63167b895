/* The platforms and devices that the strict driver shows to a program. One real device is behind
 * them all. A text that is NULL stands for the real one. */
#pragma once

#include "common/list.h"

typedef struct {
    char *name;
    unsigned long type; /* a cl_device_type */
    char *driver;       /* its CL_DRIVER_VERSION */
    bool is_given;      /* to a function that takes a device, in place of the first */
    bool is_busy;       /* it refuses a context */
} FakeDevice;

typedef struct {
    char *name;
    LIST_OF(FakeDevice) devices;
    int error; /* what listing its devices fails with */
} FakePlatform;

typedef struct {
    bool is_on; /* otherwise there is one platform, with one device */
    LIST_OF(FakePlatform) platforms;
    int error; /* what listing them fails with */
} FakeMachine;

/* Lower ones than a modest GPU's, where they are not 0. */
typedef struct {
    size_t max_group_size, kernel_max_group_size, local_bytes, max_buffer_bytes;
} DeviceLimits;
