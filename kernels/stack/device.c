#include "kernels/stack/device.h"

#include <stdlib.h>
#include <sys/mman.h>

extern const char kernels_stack_types_cl[], kernels_stack_samples_cl[], kernels_stack_warp_cl[],
    kernels_stack_move_cl[], kernels_stack_colour_cl[], kernels_stack_measure_cl[],
    kernels_stack_rank_cl[];

enum { SPARE_BYTES = LANES * SAMPLE_FLOAT, HUGE_PAGE_BYTES = 2 << 20 };

static const char *const KERNEL_NAMES[KERNEL_COUNT] = {
    [KERNEL_ACCUMULATE] = "accumulate",
    [KERNEL_ACCUMULATE_UNMOVED] = "accumulate_unmoved",
    [KERNEL_PACK] = "pack",
    [KERNEL_TO_RGB] = "to_rgb",
    [KERNEL_CALIBRATE] = "calibrate",
    [KERNEL_QUANTISE] = "quantise",
    [KERNEL_CLEAN] = "clean",
    [KERNEL_SHRINK] = "shrink",
    [KERNEL_CORRELATE] = "correlate",
    [KERNEL_DETAIL] = "detail",
    [KERNEL_GATHER] = "gather",
    [KERNEL_FIND_LOW] = "find_low",
    [KERNEL_FIND_HIGH] = "find_high",
    [KERNEL_FIND_SPREAD] = "find_spread",
    [KERNEL_CLIPPED_MEAN] = "clipped_mean",
};

StackKernels *stack_kernels_new(const RtDevice *device, RtError *error)
{
    const char *const sources[] = {kernels_stack_types_cl,  kernels_stack_samples_cl,
                                   kernels_stack_warp_cl,   kernels_stack_move_cl,
                                   kernels_stack_colour_cl, kernels_stack_measure_cl,
                                   kernels_stack_rank_cl,   NULL};
    StackKernels *kernels = g_new0(StackKernels, 1);
    kernels->device = device;
    kernels->program = rt_build(device, sources, "-w", error);
    bool ok = kernels->program != NULL;
    for (int i = 0; ok && i < KERNEL_COUNT; i++) {
        cl_int status;
        kernels->kernels[i] = clCreateKernel(kernels->program, KERNEL_NAMES[i], &status);
        ok = rt_check(status, KERNEL_NAMES[i], error);
    }
    if (!ok)
        g_clear_pointer(&kernels, stack_kernels_free);
    return kernels;
}

void stack_kernels_free(StackKernels *kernels)
{
    if (!kernels)
        return;
    for (int i = 0; i < KERNEL_COUNT; i++)
        g_clear_pointer(&kernels->kernels[i], clReleaseKernel);
    g_clear_pointer(&kernels->program, clReleaseProgram);
    g_free(kernels);
}

static int shift_up(int value, int shift)
{
    return (value + (1 << shift) - 1) >> shift;
}

Layout layout_new(int type, int count, int width, int height, int log2_x, int log2_y)
{
    Layout layout = {.count = count};
    for (int i = 0; i < count; i++) {
        Plane *plane = &layout.planes[i];
        plane->width = shift_up(width, i ? log2_x : 0);
        plane->height = shift_up(height, i ? log2_y : 0);
        plane->pitch = (plane->width + LANES - 1) / LANES * LANES;
        plane->offset = layout.samples;
        layout.samples += plane->pitch * plane->height;
    }
    return layout_as(&layout, type);
}

Layout layout_as(const Layout *layout, int type)
{
    Layout changed = *layout;
    changed.type = type;
    for (int i = 0; i < changed.count; i++) {
        changed.planes[i].type = type;
        changed.planes[i].frame_samples = changed.samples;
    }
    return changed;
}

bool device_launch(const StackKernels *kernels, KernelName name, Items items, const RtArg *args,
                   size_t arg_count, RtError *error)
{
    /* One shape of group for every launch: PoCL compiles a kernel again for each new one. */
    const RtRange range = {{items.x, items.y, items.z}, {kernels->device->is_cpu ? 8 : 32, 1, 1}};
    return rt_launch(kernels->device, kernels->kernels[name], range, args, arg_count, error);
}

static void CL_CALLBACK free_pages(cl_mem buffer, void *pages)
{
    (void)buffer;
    free(pages);
}

/* A CPU works faster in huge pages, and faults them in sooner. */
static bool huge_page_buffer(const RtDevice *device, size_t bytes, cl_mem *buffer, RtError *error)
{
    void *pages;
    if (posix_memalign(&pages, HUGE_PAGE_BYTES, bytes) != 0)
        return rt_fail(error, "there is no memory for a buffer of %zu MiB", bytes >> 20);
    madvise(pages, bytes, MADV_HUGEPAGE);
    cl_int status;
    *buffer = clCreateBuffer(device->context, CL_MEM_USE_HOST_PTR, bytes, pages, &status);
    if (status == CL_SUCCESS)
        status = clSetMemObjectDestructorCallback(*buffer, free_pages, pages);
    else
        free(pages);
    return rt_check(status, "creating a buffer", error);
}

/* A virtual machine hands its free huge pages back to its host, and is slow to get hundreds again.
 * Small ones then cost half as much. */
bool device_bulk(const StackKernels *kernels, size_t bytes, cl_mem *buffer, RtError *error)
{
    *buffer = rt_buffer(kernels->device, bytes + SPARE_BYTES, NULL, error);
    return *buffer != NULL;
}

bool device_buffer(const StackKernels *kernels, size_t bytes, cl_mem *buffer, RtError *error)
{
    const RtDevice *device = kernels->device;
    if (device->is_cpu && bytes >= HUGE_PAGE_BYTES &&
        bytes + SPARE_BYTES <= device->max_buffer_bytes)
        return huge_page_buffer(device, bytes + SPARE_BYTES, buffer, error);
    return device_bulk(kernels, bytes, buffer, error);
}

bool device_zeros(const StackKernels *kernels, size_t bytes, cl_mem *buffer, RtError *error)
{
    static const cl_ushort16 zeros;
    return device_buffer(kernels, bytes, buffer, error) &&
           rt_check(clEnqueueFillBuffer(kernels->device->queue, *buffer, &zeros, sizeof zeros, 0,
                                        bytes, 0, NULL, NULL),
                    "clearing a buffer", error);
}

bool device_shared(const StackKernels *kernels, size_t bytes, cl_mem *buffer, RtError *error)
{
    if (kernels->device->is_cpu)
        return device_buffer(kernels, bytes, buffer, error);
    cl_int status;
    *buffer = clCreateBuffer(kernels->device->context, CL_MEM_ALLOC_HOST_PTR, bytes + SPARE_BYTES,
                             NULL, &status);
    return rt_check(status, "creating a buffer", error);
}

void device_release(cl_mem *buffer)
{
    g_clear_pointer(buffer, clReleaseMemObject);
}

bool device_write(const StackKernels *kernels, cl_mem buffer, const void *data, size_t bytes,
                  RtError *error)
{
    return rt_check(clEnqueueWriteBuffer(kernels->device->queue, buffer, CL_TRUE, 0, bytes, data, 0,
                                         NULL, NULL),
                    "writing to the device", error);
}

bool device_read(const StackKernels *kernels, cl_mem buffer, void *data, size_t bytes,
                 RtError *error)
{
    return rt_check(
        clEnqueueReadBuffer(kernels->device->queue, buffer, CL_TRUE, 0, bytes, data, 0, NULL, NULL),
        "reading from the device", error);
}

void *device_map(const StackKernels *kernels, cl_mem buffer, cl_map_flags flags, size_t bytes,
                 RtError *error)
{
    /* A map that copies nothing may return before earlier commands are done with the buffer. */
    cl_int status = clFinish(kernels->device->queue);
    if (!rt_check(status, "running kernels", error))
        return NULL;
    void *mapped = clEnqueueMapBuffer(kernels->device->queue, buffer, CL_TRUE, flags, 0, bytes, 0,
                                      NULL, NULL, &status);
    return rt_check(status, "mapping a buffer", error) ? mapped : NULL;
}

bool device_unmap(const StackKernels *kernels, cl_mem buffer, void *mapped, RtError *error)
{
    return rt_check(clEnqueueUnmapMemObject(kernels->device->queue, buffer, mapped, 0, NULL, NULL),
                    "unmapping a buffer", error);
}
