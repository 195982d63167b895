/* A job's array on the device, with a guard zone on each side. The simulator sees every access, so
 * there the buffer has its exact size instead. An image has none either: it is only read. */
#pragma once

#include "grader/protocol/job.h"

#include <CL/cl.h>

typedef struct {
    const Value *array;
    cl_mem whole;
    cl_mem inner; /* what the kernel is given */
} GuardedBuffer;

GuardedBuffer guarded_buffer_new(const Value *array);
/* Returns the contents to the judge, and reports a guard zone that was written to. */
void guarded_buffer_collect(const GuardedBuffer *buffer);
void guarded_buffer_release(const GuardedBuffer *buffer);
