/* Notes whether the first device was found. An OpenCL call of its own would start the driver. */
#include "driver.h"

cl_int first_device(cl_device_id *found);

long clbook_drive(void)
{
    cl_device_id *found = clbook_pointer("found");
    const cl_int error = first_device(found);
    clbook_note("is_first", *found == clbook_device());
    return error;
}
