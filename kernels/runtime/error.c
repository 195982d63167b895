#include "common/errors.h"
#include "kernels/runtime/runtime.h"

#include <stdarg.h>
#include <stdio.h>

bool rt_fail(RtError *error, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(error->text, sizeof error->text, format, values);
    va_end(values);
    return false;
}

bool rt_check(cl_int status, const char *action, RtError *error)
{
    return status == CL_SUCCESS ||
           rt_fail(error, "%s failed: %s (%d)", action, wb_error_name(status), status);
}
