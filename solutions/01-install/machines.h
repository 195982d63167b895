/* Fake machines for chapter 1. A shape's x is a MachineName. */
#pragma once

#include "grader/suite.h"

#include <CL/cl.h>

typedef enum {
    ONE_GPU,
    ONLY_A_CPU,
    CPU_PLATFORM_FIRST,
    CPU_DEVICE_FIRST,
    GPU_PLATFORM_FIRST,
    EMPTY_PLATFORM_BETWEEN,
    ACCELERATOR_AND_CPU,
    ONLY_AN_ACCELERATOR,
    NO_DEVICE,
    LONG_NAMES,
    CROWDED,
    NO_PLATFORM,
} MachineName;

/* Labels the case, and gives it the machine. */
void use_machine(Case *test);

size_t device_count(const Case *test);
/* Counted from 0 over all the platforms. NULL past the last. */
const FakeDevice *device_at(const Case *test, size_t index);
/* As exercise 1.1 prints it. */
const char *kind_of(const FakeDevice *device);
