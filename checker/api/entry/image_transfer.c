/* Reading, writing, copying and filling images. */
#include "checker/api/entry/entry.h"

Box image_box(Call *call, Buffer *image, const size_t *origin, const size_t *region)
{
    if (!image)
        return (Box){0};
    Box box = box_whole(image);
    sizes_copy(call, box.origin, origin, 3);
    sizes_copy(call, box.region, region, 3);
    const size_t *extent = image->image.extent;
    for (size_t i = 0; i < 3; i++)
        if (!box.region[i] || box.region[i] > extent[i] ||
            box.origin[i] > extent[i] - box.region[i])
            call_refuse(call, CL_INVALID_VALUE,
                        "%zu pixels from %zu do not fit dimension %zu of the image, which has %zu\n"
                        "An image's origin and region count pixels, not bytes. In a dimension "
                        "that it lacks, they are 0 and 1.",
                        box.region[i], box.origin[i], i, extent[i]);
    box.origin[0] *= image->image.pixel_size;
    box.region[0] *= image->image.pixel_size;
    return box;
}

static Box in_image(Call *call, const Command *command, cl_mem handle, const size_t *origin,
                    const size_t *region)
{
    return image_box(call, object_get_with(call, handle, OBJECT_IMAGE, (const Object *)command),
                     origin, region);
}

static Box in_host(Call *call, const Box *pixels, const void *host, size_t row_pitch,
                   size_t slice_pitch)
{
    if (!pixels->buffer || call->status != CL_SUCCESS)
        return (Box){0};
    const cl_mem_object_type type = pixels->buffer->image.type;
    const bool layers_are_rows = type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    const bool has_slices = type == CL_MEM_OBJECT_IMAGE3D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    Box box = box_packed(host, pixels->region);
    box.row_pitch = (layers_are_rows ? slice_pitch : 0) ?: row_pitch ?: box.region[0];
    box.slice_pitch = (has_slices ? slice_pitch : 0) ?: box.row_pitch * box.region[1];
    if (slice_pitch && !has_slices && !layers_are_rows)
        call_refuse(call, CL_INVALID_VALUE, "the slice pitch of a 1D or 2D image must be 0");
    if (box.row_pitch < box.region[0] || box.slice_pitch / box.region[1] < box.row_pitch)
        call_refuse(call, CL_INVALID_VALUE,
                    "a pitch is less than the region, whose rows have %zu bytes\nPitches are in "
                    "bytes, not pixels. 0 stands for rows with no gaps.",
                    box.region[0]);
    return box;
}

ENTRY_POINT(cl_int, clEnqueueReadImage, cl_command_queue queue, cl_mem image, cl_bool blocking,
            const size_t *origin, const size_t *region, size_t row_pitch, size_t slice_pitch,
            void *host, cl_uint count, const cl_event *waits, cl_event *event)
{
    BEGIN_CALL(call);
    const Events events = {count, waits, event};
    Command *command = command_new(call, queue, CL_COMMAND_READ_IMAGE, events);
    const Box from = in_image(call, command, image, origin, region);
    const Box to = in_host(call, &from, host, row_pitch, slice_pitch);
    return transfer_enqueue(call, command, from, to, blocking, events);
}

ENTRY_POINT(cl_int, clEnqueueWriteImage, cl_command_queue queue, cl_mem image, cl_bool blocking,
            const size_t *origin, const size_t *region, size_t row_pitch, size_t slice_pitch,
            const void *host, cl_uint count, const cl_event *waits, cl_event *event)
{
    BEGIN_CALL(call);
    const Events events = {count, waits, event};
    Command *command = command_new(call, queue, CL_COMMAND_WRITE_IMAGE, events);
    const Box to = in_image(call, command, image, origin, region);
    const Box from = in_host(call, &to, host, row_pitch, slice_pitch);
    return transfer_enqueue(call, command, from, to, blocking, events);
}

ENTRY_POINT(cl_int, clEnqueueCopyImage, cl_command_queue queue, cl_mem source, cl_mem target,
            const size_t *origin, const size_t *target_origin, const size_t *region, cl_uint count,
            const cl_event *waits, cl_event *event)
{
    BEGIN_CALL(call);
    const Events events = {count, waits, event};
    Command *command = command_new(call, queue, CL_COMMAND_COPY_IMAGE, events);
    const Box from = in_image(call, command, source, origin, region);
    const Box to = in_image(call, command, target, target_origin, region);
    if (from.buffer && to.buffer &&
        memcmp(&from.buffer->image.format, &to.buffer->image.format, sizeof(cl_image_format)) != 0)
        call_refuse(call, CL_IMAGE_FORMAT_MISMATCH,
                    "the two images have different formats\nOnly a kernel can convert pixels.");
    return copy_enqueue(call, command, from, to, events);
}

static Box in_buffer(Call *call, const Command *command, const Box *pixels, cl_mem handle,
                     size_t offset)
{
    Buffer *buffer = object_get_with(call, handle, OBJECT_BUFFER, (const Object *)command);
    if (buffer && pixels->buffer && pixels->buffer->parent == buffer)
        call_refuse(call, CL_INVALID_MEM_OBJECT, "the image was made from this very buffer");
    buffer_require(call, buffer, offset, box_bytes(pixels));
    return box_straight(buffer, offset, box_bytes(pixels));
}

ENTRY_POINT(cl_int, clEnqueueCopyImageToBuffer, cl_command_queue queue, cl_mem image, cl_mem buffer,
            const size_t *origin, const size_t *region, size_t offset, cl_uint count,
            const cl_event *waits, cl_event *event)
{
    BEGIN_CALL(call);
    const Events events = {count, waits, event};
    Command *command = command_new(call, queue, CL_COMMAND_COPY_IMAGE_TO_BUFFER, events);
    const Box from = in_image(call, command, image, origin, region);
    return copy_enqueue(call, command, from, in_buffer(call, command, &from, buffer, offset),
                        events);
}

ENTRY_POINT(cl_int, clEnqueueCopyBufferToImage, cl_command_queue queue, cl_mem buffer, cl_mem image,
            size_t offset, const size_t *origin, const size_t *region, cl_uint count,
            const cl_event *waits, cl_event *event)
{
    BEGIN_CALL(call);
    const Events events = {count, waits, event};
    Command *command = command_new(call, queue, CL_COMMAND_COPY_BUFFER_TO_IMAGE, events);
    const Box to = in_image(call, command, image, origin, region);
    return copy_enqueue(call, command, in_buffer(call, command, &to, buffer, offset), to, events);
}

typedef struct {
    size_t origin[3], region[3];
    cl_uint colour[4];
} Fill;

static cl_int run_fill(Command *command)
{
    const Fill *fill = command->details;
    return clEnqueueFillImage(backend.queue, command->accesses.items->buffer->real, fill->colour,
                              fill->origin, fill->region, 0, NULL, NULL);
}

ENTRY_POINT(cl_int, clEnqueueFillImage, cl_command_queue queue, cl_mem image, const void *colour,
            const size_t *origin, const size_t *region, cl_uint count, const cl_event *waits,
            cl_event *event)
{
    BEGIN_CALL(call);
    const Events events = {count, waits, event};
    Command *command = command_new(call, queue, CL_COMMAND_FILL_IMAGE, events);
    const Box box = in_image(call, command, image, origin, region);
    if (!colour)
        return call_refuse(call, CL_INVALID_VALUE, "the colour is NULL");
    Fill fill = {0};
    sizes_copy(call, fill.origin, origin, 3);
    sizes_copy(call, fill.region, region, 3);
    const bool is_depth = box.buffer && box.buffer->image.format.image_channel_order == CL_DEPTH;
    const size_t size = is_depth ? sizeof(cl_float) : sizeof fill.colour;
    host_require(call, (Range){(char *)colour, size});
    if (call->status != CL_SUCCESS)
        return call->status;
    memcpy(fill.colour, colour, size);
    command_add_box(command, &box, true);
    command->details = g_memdup2(&fill, sizeof fill);
    command->run = run_fill;
    return command_enqueue(call, command, false, events);
}
