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

static void enqueued(const TimedCall *call, const CommandArguments *arguments,
                     const cl_event *event, cl_event own)
{
    if (call->error != CL_SUCCESS)
        return;
    command_watch(call, arguments, *event);
    if (own)
        below.clReleaseEvent(own);
}

/* Types and lists cannot stand in parentheses. NOLINTBEGIN(bugprone-macro-parentheses) */
#define BEGIN(name, bytes)                                           \
    __attribute__((cleanup(host_call_end), unused)) TimedCall call = \
        host_call_begin(#name, below.name, bytes)

/* Each makes the call, notes its error code, does `then`, and returns. */
#define GIVES_STATUS(type, expression, then) \
    call.error = expression;                 \
    then;                                    \
    return call.error
#define GIVES_ERRCODE_RET(type, expression, then)          \
    errcode_ret = errcode_ret ? errcode_ret : &call.error; \
    type result = expression;                              \
    call.error = *errcode_ret;                             \
    then;                                                  \
    return result
#define GIVES_NO_CODE(type, expression, then) return expression

#define CALL(gives, type, name, arguments, bytes) \
    BEGIN(name, bytes);                           \
    gives(type, (adapted.name ? adapted.name : below.name)arguments, )

#define ENQUEUE(gives, type, name, arguments, ...) \
    BEGIN(name, 0);                                \
    cl_event own = NULL;                           \
    event = event ? event : &own;                  \
    gives(type, below.name arguments,              \
          (enqueued(&call, &(CommandArguments){__VA_ARGS__}, event, own)))

#define TIMED(prefix, type, name, parameters, arguments, gives, kind, ...) \
    type prefix##name parameters                                           \
    {                                                                      \
        kind(gives, type, name, arguments, __VA_ARGS__);                   \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

OPENCL_FUNCTIONS(TIMED, timed_)
