/* Made-up machines for chapter 1. A shape's x is a MachineName. */
#pragma once

#include "grader/judge/cases/text.h"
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

/* Labels the case, and gives it the machine, as checker/api/machine.h describes it. The case owns
 * it. */
json_t *use_machine(Case *test);

/* Every device of the case's machine, in order. The caller releases the array. */
json_t *all_devices(const Case *test);

const char *kind_of(const json_t *device);

/* The machine as exercise 1.1 lists it. The caller frees it. */
char *listing_of(const json_t *machine);
