/* Between the asynchronous copies' many signatures, in OpenCL C, and the simulator. */
#pragma once

#include "checker/simulator/builtins/builtins.h"

/* As sim_copy_later. */
uint64_t copy_later(Address to, Address from, size_t element_size, size_t count, size_t to_stride,
                    size_t from_stride, uint64_t event);
