/* Notes what each program was built from, to tell apart kernels that share a name. */
#include "checker/profile/preload/preload.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>

/* A tree of Build. An entry stays until the driver gives its handle to another program. */
static void *builds;

static int by_program(const void *left, const void *right)
{
    const uintptr_t a = (uintptr_t)((const Build *)left)->program,
                    b = (uintptr_t)((const Build *)right)->program;
    return (a > b) - (a < b);
}

/* FNV-1a. */
static uint64_t add_to_hash(uint64_t hash, const char *text)
{
    do
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3;
    while (*text++);
    return hash;
}

/* A program with no source, such as a binary, is taken to be like no other. */
static uint64_t identify(cl_program program, const char *options)
{
    size_t size = 0;
    below.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
    char *source = calloc(size + 1, 1);
    if (source && size)
        below.clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source, NULL);
    const uint64_t id = source && *source
                            ? add_to_hash(add_to_hash(0xcbf29ce484222325, source), options)
                            : (uint64_t)recording_now();
    free(source);
    return id;
}

static void note_build(cl_program program, const char *options)
{
    Build *build = malloc(sizeof *build);
    if (!build)
        return;
    *build = (Build){.program = program, .id = identify(program, options ? options : "")};
    snprintf(build->options, sizeof build->options, "%s", options ? options : "");
    recorder_lock();
    Build **kept = (Build **)tsearch(build, &builds, by_program);
    const bool is_new = kept && *kept == build;
    if (kept && !is_new)
        **kept = *build;
    recorder_unlock();
    if (!is_new)
        free(build);
}

Build build_of(cl_kernel kernel)
{
    Build build = {0};
    below.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), (void *)&build.program,
                          NULL);
    recorder_lock();
    Build *const *kept = (Build **)tfind(&build, &builds, by_program);
    build = kept ? **kept : build;
    recorder_unlock();
    return build;
}

typedef void CL_CALLBACK Notify(cl_program program, void *data);

ADAPTED(cl_int, clBuildProgram, cl_program program, cl_uint count, const cl_device_id *devices,
        const char *options, Notify *notify, void *data)
{
    const cl_int status = below.clBuildProgram(program, count, devices, options, notify, data);
    if (status == CL_SUCCESS)
        note_build(program, options);
    return status;
}

ADAPTED(cl_program, clLinkProgram, cl_context context, cl_uint count, const cl_device_id *devices,
        const char *options, cl_uint input_count, const cl_program *inputs, Notify *notify,
        void *data, cl_int *error)
{
    cl_program program = below.clLinkProgram(context, count, devices, options, input_count, inputs,
                                             notify, data, error);
    if (program)
        note_build(program, options);
    return program;
}
