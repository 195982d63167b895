/* The OpenCL plumbing that the tuned kernels share: choosing a device, building a program,
 * launching a kernel and saying what went wrong. It needs only libc and OpenCL.
 *
 * A function that fails returns false or NULL and describes the cause in `error`. */
#pragma once

#include <CL/cl.h>
#include <stdbool.h>

typedef struct {
    char text[4096]; /* for a person to read; no final newline */
} RtError;

/* Sets the error's text. Returns false, so that `return rt_fail(...)` reads well. */
__attribute__((format(printf, 2, 3))) bool rt_fail(RtError *error, const char *format, ...);

/* Returns whether `status` is CL_SUCCESS. If not, the error is "<action> failed: CL_NAME (code)".
 */
bool rt_check(cl_int status, const char *action, RtError *error);

typedef struct {
    cl_device_id id;
    cl_context context;
    cl_command_queue queue; /* in order */
    char name[256];
    bool is_cpu;
    cl_uint compute_units;
    cl_ulong memory_bytes;
    cl_ulong max_buffer_bytes;
} RtDevice;

/* Opens the best device that matches `selector` and accepts a context and a queue. The selector is
 * NULL, "gpu", "cpu", an index or part of a name; common/device_selector.h has the whole rule. The
 * caller calls rt_close after a success. */
bool rt_open(RtDevice *device, const char *selector, RtError *error);

/* Describes the device behind a caller's own in-order queue, and retains the queue and its context
 * until rt_close. */
bool rt_adopt(RtDevice *device, cl_command_queue queue, RtError *error);

/* Waits for the queue, then releases it and the context. Harmless on a zeroed device. */
void rt_close(RtDevice *device);

/* Builds one program from `sources`, a list that ends with NULL. If it does not compile, the error
 * holds the compiler's log. The caller releases the program. */
cl_program rt_build(const RtDevice *device, const char *const *sources, const char *options,
                    RtError *error);

/* Makes a read-write buffer, filled from `contents` unless that is NULL. The caller releases it. */
cl_mem rt_buffer(const RtDevice *device, size_t bytes, const void *contents, RtError *error);

/* One argument of a kernel. {bytes, NULL} reserves local memory. */
typedef struct {
    size_t size;
    const void *value;
} RtArg;

/* The work-items of a launch. Unused dimensions are 0. Each global size is rounded up to a multiple
 * of its local size; local sizes of 0 leave the choice to the driver. */
typedef struct {
    size_t global[3];
    size_t local[3];
} RtRange;

/* Sets the kernel's arguments and enqueues it, without waiting. */
bool rt_launch(const RtDevice *device, cl_kernel kernel, RtRange range, const RtArg *args,
               size_t arg_count, RtError *error);

/* rt_launch(device, kernel, range, RT_ARGS(RT_ARG(input), RT_ARG(length)), error) */
#define RT_ARG(variable) ((RtArg){sizeof(variable), &(variable)})
#define RT_ARGS(...) (RtArg[]){__VA_ARGS__}, sizeof((RtArg[]){__VA_ARGS__}) / sizeof(RtArg)
