/* The profiler's table: every OpenCL function, timed and passed on. */
#include "checker/profile/preload/preload.h"

cl_icd_dispatch below;
DEFINE_DISPATCH_TABLE(adapted, adapted_)
DEFINE_DISPATCH_TABLE(timed, timed_)

const cl_icd_dispatch *profiler_over(const cl_icd_dispatch *table)
{
    below = *table;
    return &timed;
}

/* Types and lists cannot stand in parentheses. NOLINTBEGIN(bugprone-macro-parentheses) */
#define BEGIN(name, bytes)                                                 \
    __attribute__((cleanup(host_call_end), unused)) const TimedCall call = \
        host_call_begin(#name, below.name, bytes)

#define CALL(type, name, arguments, bytes) \
    BEGIN(name, bytes);                    \
    return (adapted.name ? adapted.name : below.name)arguments

/* A map gives a pointer, and all others a status. */
#define SUCCEEDED(result) _Generic((result), cl_int : !(result), default : !!(result))

#define ENQUEUE(type, name, arguments, ...)                             \
    BEGIN(name, 0);                                                     \
    cl_event own = NULL;                                                \
    event = event ? event : &own;                                       \
    type result = below.name arguments;                                 \
    if (SUCCEEDED(result))                                              \
        command_watch(&call, &(CommandArguments){__VA_ARGS__}, *event); \
    if (SUCCEEDED(result) && own)                                       \
        below.clReleaseEvent(own);                                      \
    return result

#define TIMED(prefix, type, name, parameters, arguments, kind, ...) \
    type prefix##name parameters                                    \
    {                                                               \
        kind(type, name, arguments, __VA_ARGS__);                   \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

OPENCL_FUNCTIONS(TIMED, timed_)
