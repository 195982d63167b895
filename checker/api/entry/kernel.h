/* Kernels and their arguments. */
#pragma once

#include "checker/api/entry/program.h"

size_t kernel_max_group_size(const Kernel *kernel);
/* Gives an argument to the real kernel. */
cl_int kernel_pass(const Kernel *kernel, cl_uint index, const Argument *argument);
