/* Notes where the picked device stands among all the machine's devices. */
#include "driver.h"

#include <stdio.h>

cl_device_id pick_device(void);

long clbook_drive(void)
{
    enum { CLBOOK_MOST = 512 };
    cl_device_id picked = pick_device(), devices[CLBOOK_MOST];
    cl_platform_id platforms[CLBOOK_MOST];
    cl_uint platform_count = 0, position = 0;
    clbook_own_calls(1);
    clbook_note("is_null", !picked);
    char name[100] = "something that is no device";
    clGetPlatformIDs(CLBOOK_MOST, platforms, &platform_count);
    for (cl_uint i = 0; i < platform_count; i++) {
        cl_uint count = 0;
        clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, CLBOOK_MOST, devices, &count);
        for (cl_uint j = 0; j < count; j++, position++) {
            if (devices[j] != picked)
                continue;
            clbook_note("position", position);
            clGetDeviceInfo(picked, CL_DEVICE_NAME, sizeof name, name, NULL);
        }
    }
    fputs(picked ? name : "NULL", clbook_stream("picked"));
    return 0;
}
