/* Images and samplers. */
#include "checker/simulator/driver/driver.h"

/* Second, since the driver asks OpenCL's headers for more. */
#include "checker/simulator/builtins/pixels.h"

#include <string.h>

static Image describe(const cl_image_format *format, const cl_image_desc *shape)
{
    const cl_mem_object_type type = shape->image_type;
    const bool is_solid = type == CL_MEM_OBJECT_IMAGE3D;
    const bool has_rows =
        is_solid || type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    const bool has_layers =
        type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    Image image = {.type = type,
                   .format = *format,
                   .width = shape->image_width,
                   .height = has_rows ? shape->image_height : 1,
                   .depth = is_solid ? shape->image_depth : 1,
                   .layers = has_layers ? shape->image_array_size : 1,
                   .pixel_size = pixel_size(*format)};
    image.row_pitch = shape->image_row_pitch ?: image.width * image.pixel_size;
    image.slice_pitch = shape->image_slice_pitch ?: image.height * image.row_pitch;
    return image;
}

cl_mem driver_clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                            const cl_image_desc *shape, void *host, cl_int *error)
{
    const Image image = describe(format, shape);
    if (!image.pixel_size)
        return made(NULL, CL_IMAGE_FORMAT_NOT_SUPPORTED, error);
    const cl_buffer_region all = {0, image.slice_pitch * image.depth * image.layers};
    cl_mem pixels = shape->buffer
                        ? driver_clCreateSubBuffer(shape->buffer, flags,
                                                   CL_BUFFER_CREATE_TYPE_REGION, &all, error)
                        : driver_clCreateBuffer(context, flags, all.size, host, error);
    if (pixels)
        pixels->image = image;
    return pixels;
}

static cl_int transfer(cl_mem pixels, const size_t *origin, const size_t *region, Rows host,
                       bool writes, cl_event *event)
{
    const Image *image = &pixels->image;
    /* The layers of an array of rows are numbered in the second dimension. */
    const bool has_no_rows = image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    const size_t sizes[] = {image->width, has_no_rows ? image->layers : image->height,
                            has_no_rows ? 1 : image->depth * image->layers};
    for (size_t i = 0; i < 3; i++)
        if (origin[i] > sizes[i] || region[i] > sizes[i] - origin[i])
            return CL_INVALID_VALUE;
    const size_t length = region[0] * image->pixel_size;
    const size_t own_row = has_no_rows ? image->slice_pitch : image->row_pitch;
    const Rows own = {pixels->bytes + origin[2] * image->slice_pitch + origin[1] * own_row +
                          origin[0] * image->pixel_size,
                      own_row, image->slice_pitch};
    host.row_pitch = (has_no_rows ? host.slice_pitch : 0) ?: host.row_pitch ?: length;
    host.slice_pitch = host.slice_pitch ?: host.row_pitch * region[1];
    return copy_rows(writes ? own : host, writes ? host : own,
                     (size_t[]){length, region[1], region[2]}, event);
}

cl_int driver_clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocks,
                                 const size_t *origin, const size_t *region, size_t row_pitch,
                                 size_t slice_pitch, void *host, WAITS_AND_EVENT)
{
    return transfer(image, origin, region, (Rows){host, row_pitch, slice_pitch}, false, event);
}

cl_int driver_clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocks,
                                  const size_t *origin, const size_t *region, size_t row_pitch,
                                  size_t slice_pitch, const void *host, WAITS_AND_EVENT)
{
    return transfer(image, origin, region, (Rows){(void *)host, row_pitch, slice_pitch}, true,
                    event);
}

cl_int driver_clEnqueueFillImage(cl_command_queue queue, cl_mem pixels, const void *given,
                                 const size_t origin[3], const size_t region[3], WAITS_AND_EVENT)
{
    const Image *image = &pixels->image;
    const ChannelKind kind = pixel_kind(image->format);
    Colour colour;
    for (size_t i = 0; i < 4; i++)
        colour.channels[i] = kind == CHANNELS_FLOAT    ? (double)((const float *)given)[i]
                             : kind == CHANNELS_SIGNED ? (double)((const cl_int *)given)[i]
                                                       : (double)((const cl_uint *)given)[i];
    const size_t count = region[0] * region[1] * region[2];
    g_autofree uint8_t *bytes = g_try_malloc_n(count, image->pixel_size);
    if (!bytes)
        return CL_OUT_OF_HOST_MEMORY;
    pixel_pack(image->format, colour, bytes);
    for (size_t i = 1; i < count; i++)
        memcpy(bytes + i * image->pixel_size, bytes, image->pixel_size);
    return transfer(pixels, origin, region, (Rows){.start = bytes}, true, event);
}

cl_int driver_clGetSupportedImageFormats(cl_context context, cl_mem_flags flags,
                                         cl_mem_object_type type, cl_uint room,
                                         cl_image_format *formats, cl_uint *count)
{
    cl_uint found = 0;
    for (cl_channel_order order = CL_R; order <= CL_ABGR; order++) {
        for (cl_channel_type channel = CL_SNORM_INT8; channel <= CL_FLOAT; channel++) {
            const cl_image_format format = {order, channel};
            if (pixel_size(format) && formats && found < room)
                formats[found] = format;
            found += pixel_size(format) > 0;
        }
    }
    if (count)
        *count = found;
    return CL_SUCCESS;
}

cl_int driver_clGetImageInfo(cl_mem pixels, cl_image_info name, size_t room, void *value,
                             size_t *size)
{
    const Query query = {room, value, size};
    const Image *image = &pixels->image;
    const cl_mem_object_type type = image->type;
    const bool has_layers =
        type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    switch (name) {
    case CL_IMAGE_FORMAT:
        return ANSWER(query, cl_image_format, image->format);
    case CL_IMAGE_ELEMENT_SIZE:
        return ANSWER(query, size_t, image->pixel_size);
    case CL_IMAGE_WIDTH:
        return ANSWER(query, size_t, image->width);
    case CL_IMAGE_HEIGHT:
        return ANSWER(query, size_t, type < CL_MEM_OBJECT_IMAGE1D ? image->height : 0);
    case CL_IMAGE_DEPTH:
        return ANSWER(query, size_t, type == CL_MEM_OBJECT_IMAGE3D ? image->depth : 0);
    case CL_IMAGE_ARRAY_SIZE:
        return ANSWER(query, size_t, has_layers ? image->layers : 0);
    default:
        return CL_INVALID_VALUE;
    }
}

cl_sampler driver_clCreateSampler(cl_context context, cl_bool is_normalised,
                                  cl_addressing_mode addressing, cl_filter_mode filter,
                                  cl_int *error)
{
    /* The host's constants are in the same order as the kernel's. */
    const struct _cl_sampler sampler = {object_new(), (is_normalised != CL_FALSE) |
                                                          (addressing - CL_ADDRESS_NONE) << 1 |
                                                          (filter - CL_FILTER_NEAREST + 1) << 4};
    return made(g_memdup2(&sampler, sizeof sampler), CL_SUCCESS, error);
}

cl_int driver_clReleaseSampler(cl_sampler sampler)
{
    if (object_release(sampler))
        g_free(sampler);
    return CL_SUCCESS;
}
