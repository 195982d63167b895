/* A job's array on the device, with a guard zone on each side. The simulator sees every access, so
 * there the buffer has its exact size instead. An image has none either: it is only read. */
#pragma once

#include "common/json.h"

#include <CL/cl.h>

typedef struct {
    const char *name;
    const json_t *array;
    cl_mem whole;
    cl_mem inner; /* what the kernel is given */
} Fenced;

Fenced *fenced_new(const char *name, const json_t *array);
/* Returns the contents to the judge, and reports a guard zone that was written to. */
void fenced_collect(const Fenced *fenced);
void fenced_free(Fenced *fenced);
