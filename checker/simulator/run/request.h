/* Runs a kernel. What is found goes into the job. */
#pragma once

#include "checker/simulator/compile/compile.h"
#include "checker/simulator/primitives.h"

enum { MOST_GROUP_SIZE = 1024, DEFAULT_SUB_GROUP_SIZE = 32 };

typedef struct {
    /* A buffer's or image's contents, or a value. NULL for local memory and for a NULL buffer. */
    uint8_t *bytes;
    size_t size;
    cl_mem_flags flags;
    const Image *image;
} Argument;

/* A kernel is optimised once its program has run for long enough to repay that. */
typedef struct {
    Compiled *compiled;
    uint64_t steps; /* of unoptimised code, since the optimiser last ran */
} Executable;

typedef struct {
    Executable *executable;
    const KernelSignature *kernel;
    const Argument *arguments;
    Grid grid; /* but for the size of sub-groups, which the job chooses */
} Request;

/* Returns false if the machine has no room for it. The job's summary then says so. */
bool launch_run(const Request *request);

/* What the kernel's own variables take in that space: for a group, or for a work-item. */
size_t kernel_bytes_in(const Compiled *compiled, const KernelSignature *kernel, Space space);
