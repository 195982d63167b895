/* How OpenCL's calls are intercepted: trampolines pass each on through a table of functions, in
 * the form that an installable driver has. The strict driver is one such table, and the profiler is
 * a layer over any. Include this before OpenCL's own headers. It needs only libc. */
#pragma once

#include "checker/dispatch/opencl.h"
#include "opencl-functions.h"

#include <dlfcn.h>

/* Types and lists cannot stand in parentheses. NOLINTBEGIN(bugprone-macro-parentheses) */
#define DISPATCH_TRAMPOLINE(prefix, type, name, parameters, arguments, ...) \
    __attribute__((visibility("default"))) __typeof__(name) prefix##name;   \
    type prefix##name parameters                                            \
    {                                                                       \
        return dispatch_table()->name arguments;                            \
    }
#define DISPATCH_DECLARE(prefix, type, name, ...) \
    __attribute__((weak, visibility("hidden"))) __typeof__(name) prefix##name;
#define DISPATCH_MEMBER(prefix, type, name, ...) .name = prefix##name,
#define DISPATCH_FIND(library, type, name, ...) \
    if (!table->name)                           \
        table->name = dlsym(library, #name);
/* NOLINTEND(bugprone-macro-parentheses) */

/* Exports every function, with `prefix` before its name. The file defines dispatch_table(). */
#define DEFINE_TRAMPOLINES(prefix) OPENCL_FUNCTIONS(DISPATCH_TRAMPOLINE, prefix)

/* A table of this library's functions that have `prefix` before their names. The rest are NULL. */
#define DEFINE_DISPATCH_TABLE(table, prefix)   \
    OPENCL_FUNCTIONS(DISPATCH_DECLARE, prefix) \
    const cl_icd_dispatch table = {OPENCL_FUNCTIONS(DISPATCH_MEMBER, prefix)};

/* Fills the table's gaps with what dlsym finds in the library. */
static inline void dispatch_fill(cl_icd_dispatch *table, void *library)
{
    OPENCL_FUNCTIONS(DISPATCH_FIND, library)
}
