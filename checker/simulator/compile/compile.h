/* Turns OpenCL C into a library of this process, in which the simulator sees every access. */
#pragma once

#include "checker/simulator/instrument/code.h"

#include <CL/cl.h>

typedef enum {
    PARAMETER_VALUE,
    PARAMETER_POINTER,
    PARAMETER_IMAGE,
    PARAMETER_SAMPLER
} ParameterKind;

typedef struct {
    char *name, *type_name;
    ParameterKind kind;
    size_t size; /* of a value, or of what a pointer points to; 0 for void */
    cl_kernel_arg_address_qualifier space;
    cl_kernel_arg_access_qualifier access;
    cl_kernel_arg_type_qualifier qualifiers;
} KernelParameter;

typedef struct {
    char *name;
    const Needs *needs;
    char *attributes;        /* as CL_KERNEL_ATTRIBUTES gives them */
    size_t required_size[3]; /* zeros unless it has reqd_work_group_size */
    LIST_OF(KernelParameter) parameters;
} KernelSignature;

/* It owns all that it points to. */
typedef struct {
    LIST_OF(KernelSignature) kernels;
    Code *code;
    struct Libraries *libraries;
} Compiled;

/* Returns CL_SUCCESS and sets `compiled`, or CL_BUILD_PROGRAM_FAILURE or CL_INVALID_BUILD_OPTIONS,
 * or CL_COMPILER_NOT_AVAILABLE if the machine is at fault. The caller frees the log in any case.
 * It links in `units`, which is NULL or ends with NULL. */
cl_int compile(const char *source, const char *options, GBytes *const *units, Compiled **compiled,
               char **log);
/* Makes one of those, with the same results. The two lists end with NULL. */
cl_int compile_unit(const char *source, const char *options, const char *const *header_names,
                    const char *const *headers, GBytes **unit, char **log);
void compiled_free(Compiled *compiled);

/* Runs one work-item. Each of `arguments` points to a value, aligned for any type. That of a
 * pointer, image or sampler has 8 bytes. */
typedef void KernelEntry(void *const *arguments);

/* `compile` makes a library as quickly as it can. This makes one that runs quickly, and gives the
 * same results. Most programs have one long kernel, so only a second call covers all the others. */
void compiled_optimise(Compiled *compiled, const KernelSignature *kernel);
/* Or has been tried, or is not to be. */
bool compiled_is_optimised(const Compiled *compiled, const KernelSignature *kernel);
/* The fastest that there is so far. */
KernelEntry *compiled_entry(const Compiled *compiled, const KernelSignature *kernel);
void *compiled_symbol(const Compiled *compiled, const char *name);
