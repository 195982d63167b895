/* What the parts of kernels/stack share: the kernels, buffers, and the layout of frames in them. */
#pragma once

#include "kernels/stack/stack.h"
#include "kernels/stack/types.cl"

#include <glib.h>

typedef enum {
    KERNEL_ACCUMULATE,
    KERNEL_ACCUMULATE_UNMOVED,
    KERNEL_PACK,
    KERNEL_TO_RGB,
    KERNEL_CALIBRATE,
    KERNEL_QUANTISE,
    KERNEL_CLEAN,
    KERNEL_SHRINK,
    KERNEL_CORRELATE,
    KERNEL_DETAIL,
    KERNEL_GATHER,
    KERNEL_FIND_LOW,
    KERNEL_FIND_HIGH,
    KERNEL_FIND_SPREAD,
    KERNEL_CLIPPED_MEAN,
    KERNEL_COUNT
} KernelName;

struct StackKernels {
    const RtDevice *device;
    cl_program program;
    cl_kernel kernels[KERNEL_COUNT];
};

/* The planes of one frame. */
typedef struct {
    int type, count;
    int samples; /* padding included */
    Plane planes[STACK_MAX_PLANES];
} Layout;

/* Frames in one buffer, one after the other. */
typedef struct {
    cl_mem buffer;
    Layout layout;
    int count;
} Batch;

/* No launch sees more than one batch, so none is long. */
enum { MAX_BATCH_FRAMES = 64 };

/* `count` planes; those after the first are subsampled by `log2_x` and `log2_y`. */
Layout layout_new(int type, int count, int width, int height, int log2_x, int log2_y);
Layout layout_as(const Layout *layout, int type);

/* Work-items along each dimension; unused ones are 0. Only the first is rounded up. */
typedef struct {
    size_t x, y, z;
} Items;

bool device_launch(const StackKernels *kernels, KernelName name, Items items, const RtArg *args,
                   size_t arg_count, RtError *error);

/* These make a buffer, with LANES spare samples at its end, which the caller gives to
 * device_release. The second is filled with zeros, the third is quick for the host to map, and the
 * last is for one of many that are written once. */
bool device_buffer(const StackKernels *kernels, size_t bytes, cl_mem *buffer, RtError *error);
bool device_zeros(const StackKernels *kernels, size_t bytes, cl_mem *buffer, RtError *error);
bool device_shared(const StackKernels *kernels, size_t bytes, cl_mem *buffer, RtError *error);
bool device_bulk(const StackKernels *kernels, size_t bytes, cl_mem *buffer, RtError *error);
void device_release(cl_mem *buffer);

/* All but device_unmap wait until they are done. */
bool device_write(const StackKernels *kernels, cl_mem buffer, const void *data, size_t bytes,
                  RtError *error);
bool device_read(const StackKernels *kernels, cl_mem buffer, void *data, size_t bytes,
                 RtError *error);
void *device_map(const StackKernels *kernels, cl_mem buffer, cl_map_flags flags, size_t bytes,
                 RtError *error);
bool device_unmap(const StackKernels *kernels, cl_mem buffer, void *mapped, RtError *error);
