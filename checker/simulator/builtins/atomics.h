/* Between the atomic functions' many signatures, in OpenCL C, and the simulator. */
#pragma once

#include "checker/simulator/builtins/builtins.h"

/* As sim_atomic, but `order` is one of OpenCL C's memory_order values. */
void *atomic_to_load(Address at, size_t size, int order);
void *atomic_to_store(Address at, size_t size, int order);
void *atomic_to_update(Address at, size_t size, int order);
void *atomic_to_compare(Address at, size_t size, int order);
