/* Kernels and their arguments. */
#pragma once

#include "checker/api/buffer.h"
#include "checker/api/program.h"

typedef struct {
    const Call *set_by; /* NULL until it is set */
    Buffer *buffer;
    size_t size;
    char bytes[256]; /* of a value */
} Argument;

typedef struct {
    Object object;
    Program *program;
    cl_kernel real;
    char *name;
    cl_uint count;
    Parameter *parameters;
    Argument *arguments;
} Kernel;

size_t kernel_max_group_size(const Kernel *kernel);
/* Gives an argument to the real kernel. */
cl_int kernel_pass(const Kernel *kernel, cl_uint index, const Argument *argument);
