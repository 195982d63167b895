/* In one case the function is called twice, the second time with a kernel whose limit is lower. */
#include "driver.h"

#include <stdio.h>

cl_int multiply(cl_device_id device, const char *source, cl_uint m, cl_uint n, cl_uint k,
                const float *a, const float *b, float *c);

static cl_int clbook_multiply(const char *source)
{
    const cl_uint m = clbook_integer("m"), n = clbook_integer("n"), k = clbook_integer("k");
    const float *a = clbook_pointer("a"), *b = clbook_pointer("b");
    float *c = clbook_pointer("c");
    return multiply(clbook_device(), source, m, n, k, a, b, c);
}

long clbook_drive(void)
{
    const cl_int error = clbook_multiply(clbook_source());
    if (error != CL_SUCCESS || !clbook_integer("later_items"))
        return error;
    /* Another text, so that a host may keep what it has learnt of one source on one device. */
    static char clbook_other[8192];
    snprintf(clbook_other, sizeof clbook_other, "%s\n/* another */\n", clbook_source());
    clbook_limit_kernel_groups(clbook_integer("later_items"));
    return clbook_multiply(clbook_other);
}
