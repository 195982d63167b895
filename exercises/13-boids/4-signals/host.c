/* Sets *found to the first device of the first platform, and returns CL_SUCCESS or the first error.
 * A driver may take over signals while it starts, in either call. On every path, each signal from 1
 * to 31 is left with the handler, flags and mask that it had before, and blocked only if it was. */
#define _POSIX_C_SOURCE 200809L
#include <signal.h>

#include "workbook.h"

enum { LAST_SIGNAL = 31 };

cl_int first_device(cl_device_id *found)
{
    /* TODO: Save what each signal does now. */

    cl_platform_id platform;
    cl_int error = clGetPlatformIDs(1, &platform, NULL);
    if (error == CL_SUCCESS)
        error = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, found, NULL);

    /* TODO: Put it all back. */
    return error;
}
