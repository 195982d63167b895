/* Every OpenCL function, timed and passed on. calls.awk writes the list. */
#include "checker/profile/preload/preload.h"

/* Types and lists cannot stand in parentheses.
 * NOLINTBEGIN(bugprone-macro-parentheses) */
#define TIMED(name, bytes)                                                \
    __attribute__((cleanup(host_call_end), unused)) const HostCall call = \
        host_call_begin(#name, bytes)

#define CALL(type, name, parameters, arguments, bytes)                                  \
    extern __typeof__(name) adapted_##name __attribute__((weak, visibility("hidden"))); \
    EXPORT type name parameters                                                         \
    {                                                                                   \
        TIMED(name, bytes);                                                             \
        return (adapted_##name ? adapted_##name : REAL(name))arguments;                 \
    }

/* A map gives a pointer, and all others a status. */
#define SUCCEEDED(result) _Generic((result), cl_int : !(result), default : !!(result))

#define ENQUEUE(type, name, parameters, arguments, ...)                     \
    EXPORT type name parameters                                             \
    {                                                                       \
        TIMED(name, 0);                                                     \
        cl_event own = NULL;                                                \
        event = event ? event : &own;                                       \
        type result = REAL(name) arguments;                                 \
        if (SUCCEEDED(result))                                              \
            command_watch(&call, &(CommandArguments){__VA_ARGS__}, *event); \
        if (SUCCEEDED(result) && own)                                       \
            REAL(clReleaseEvent)(own);                                      \
        return result;                                                      \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

#include "profiled-calls.h"
