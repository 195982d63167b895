#include "grader/runner/fenced.h"

#include "checker/api/backend.h"
#include "checker/poison.h"
#include "common/errors.h"
#include "grader/runner/job.h"

/* A multiple of every device's alignment for sub-buffers, and wider than a group's overrun. */
enum { GUARD_BYTES = 16384 };

static size_t guard_bytes(void)
{
    return backend.simulator ? 0 : GUARD_BYTES;
}

static cl_mem make_image(const json_t *array, const json_t *layout)
{
    g_autofree float *pixels = g_malloc(json_whole(array, "bytes"));
    job_load(array, pixels);
    const cl_image_format format = {CL_R, CL_FLOAT};
    const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D,
                                 .image_width = json_whole(layout, "width"),
                                 .image_height = json_whole(layout, "height")};
    cl_int error;
    cl_mem image = clCreateImage(backend.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &format,
                                 &shape, pixels, &error);
    if (error != CL_SUCCESS)
        job_give_up("the device gave no image of %zu x %zu floats: %s", shape.image_width,
                    shape.image_height, wb_error_name(error));
    return image;
}

/* A timed job's arrays are large and never come back, so they get no guards and no spare copy. */
static cl_mem make_unguarded(const json_t *array)
{
    const size_t size = json_whole(array, "bytes");
    cl_int error;
    cl_mem buffer = clCreateBuffer(backend.context, CL_MEM_READ_WRITE, size, NULL, &error);
    if (error == CL_SUCCESS && json_flag(array, "blank")) {
        error =
            clEnqueueFillBuffer(backend.queue, buffer, &(cl_uchar){0}, 1, 0, size, 0, NULL, NULL);
    } else if (error == CL_SUCCESS) {
        void *contents =
            clEnqueueMapBuffer(backend.queue, buffer, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0,
                               size, 0, NULL, NULL, &error);
        if (error == CL_SUCCESS) {
            job_load(array, contents);
            error = clEnqueueUnmapMemObject(backend.queue, buffer, contents, 0, NULL, NULL);
        }
    }
    if (error != CL_SUCCESS)
        job_give_up("the device gave no buffer of %zu bytes: %s", size, wb_error_name(error));
    return buffer;
}

Fenced *fenced_new(const char *name, const json_t *array)
{
    Fenced *fenced = g_new0(Fenced, 1);
    *fenced = (Fenced){.name = name, .array = array};
    const json_t *layout = json_object_get(array, "image");
    if (layout || json_flag(job.request, "timed")) {
        fenced->inner = fenced->whole = layout ? make_image(array, layout) : make_unguarded(array);
        return fenced;
    }

    const cl_buffer_region region = {guard_bytes(), json_whole(array, "bytes")};
    const size_t size = region.size + 2 * region.origin;
    g_autofree char *contents = g_malloc(size);
    poison_fill(contents, region.origin, poison_word(0));
    job_load(array, contents + region.origin);
    poison_fill(contents + region.origin + region.size, region.origin, poison_word(0));

    /* Only the simulator reports a write to a read-only buffer. On a device it must take effect,
     * so that the judge can see it. */
    const cl_mem_flags access =
        backend.simulator && json_flag(array, "input") ? CL_MEM_READ_ONLY : CL_MEM_READ_WRITE;
    cl_int error;
    fenced->inner = fenced->whole =
        clCreateBuffer(backend.context, access | CL_MEM_COPY_HOST_PTR, size, contents, &error);
    if (error == CL_SUCCESS && region.origin)
        fenced->inner =
            clCreateSubBuffer(fenced->whole, access, CL_BUFFER_CREATE_TYPE_REGION, &region, &error);
    if (error != CL_SUCCESS)
        job_give_up("the device gave no buffer of %zu bytes: %s", size, wb_error_name(error));
    return fenced;
}

static void check_guard(const Fenced *fenced, const char *guard, const char *side)
{
    char intact[GUARD_BYTES];
    poison_fill(intact, sizeof intact, poison_word(0));
    if (memcmp(guard, intact, guard_bytes()) == 0)
        return;
    evidence_add(job.evidence, CERTAIN, KIND_OUT_OF_BOUNDS, NULL,
                 "the kernel writes %s of %s\nEvery access needs a guard that keeps its index "
                 "within the array.",
                 side, fenced->name);
    /* On a CPU it may have gone on into the runner's own memory. */
    json_object_set_new(job.reply, "last", json_true());
}

void fenced_collect(const Fenced *fenced)
{
    if (json_object_get(fenced->array, "image"))
        return;
    const size_t bytes = json_whole(fenced->array, "bytes"), guard = guard_bytes();
    g_autofree char *contents = g_malloc(bytes + 2 * guard);
    const cl_int error = clEnqueueReadBuffer(backend.queue, fenced->whole, CL_TRUE, 0,
                                             bytes + 2 * guard, contents, 0, NULL, NULL);
    if (error != CL_SUCCESS)
        job_give_up("the device did not return %s: %s", fenced->name, wb_error_name(error));
    check_guard(fenced, contents, "before the start");
    check_guard(fenced, contents + guard + bytes, "past the end");
    job_store(fenced->array, contents + guard);
}

void fenced_free(Fenced *fenced)
{
    if (fenced->inner != fenced->whole)
        clReleaseMemObject(fenced->inner);
    clReleaseMemObject(fenced->whole);
    g_free(fenced);
}
