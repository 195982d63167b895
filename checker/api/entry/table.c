/* Gathers each ENTRY_POINT. The other functions belong to optional features that the device does
 * not advertise, such as shared virtual memory, pipes and OpenGL, and they are refused. */
#include "checker/dispatch/dispatch.h"

#include "checker/api/entry/entry.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

#define END_GIVES_STATUS(type) return call->status
#define END_GIVES_ERRCODE_RET(type) return call_result(call, NULL, errcode_ret)
#define END_GIVES_NO_CODE(type) return (type)0

#define REFUSAL(unused, type, name, parameters, arguments, gives, ...) \
    __attribute__((weak)) __typeof__(name) strict_##name;              \
    type strict_##name parameters                                      \
    {                                                                  \
        BEGIN_CALL(call);                                              \
        refuse_optional(call);                                         \
        END_##gives(type);                                             \
    }

static void refuse_optional(Call *call)
{
    call_refuse(call, CL_INVALID_OPERATION,
                "this is an optional feature, and the device does not have it\nMany GPUs do not. "
                "Ask with clGetDeviceInfo before you use it.");
}

OPENCL_FUNCTIONS(REFUSAL, )

const cl_icd_dispatch strict_dispatch = {OPENCL_FUNCTIONS(DISPATCH_MEMBER, strict_)};
