/* Making images, and what they and their formats say of themselves. */
#include "checker/api/entry/entry.h"

static size_t channel_count(cl_channel_order order)
{
    static const struct {
        cl_channel_order order;
        size_t count;
    } orders[] = {{CL_R, 1},     {CL_A, 1},    {CL_INTENSITY, 1}, {CL_LUMINANCE, 1}, {CL_DEPTH, 1},
                  {CL_RG, 2},    {CL_RA, 2},   {CL_Rx, 2},        {CL_RGB, 3},       {CL_RGx, 3},
                  {CL_sRGB, 3},  {CL_RGBA, 4}, {CL_BGRA, 4},      {CL_ARGB, 4},      {CL_ABGR, 4},
                  {CL_sRGBA, 4}, {CL_RGBx, 4}, {CL_sBGRA, 4},     {CL_sRGBx, 4}};
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++)
        if (orders[i].order == order)
            return orders[i].count;
    return 0;
}

/* 0 if OpenCL has no such format. */
static size_t pixel_size(cl_image_format format)
{
    const cl_channel_order order = format.image_channel_order;
    const bool is_packed = order == CL_RGB || order == CL_RGBx;
    const size_t channels = is_packed ? 0 : channel_count(order);
    switch (format.image_channel_data_type) {
    case CL_UNORM_SHORT_565:
    case CL_UNORM_SHORT_555:
        return is_packed ? 2 : 0;
    case CL_UNORM_INT_101010:
        return is_packed ? 4 : 0;
    case CL_UNORM_INT_101010_2:
        return order == CL_RGBA ? 4 : 0;
    case CL_SNORM_INT8:
    case CL_UNORM_INT8:
    case CL_SIGNED_INT8:
    case CL_UNSIGNED_INT8:
        return channels;
    case CL_SNORM_INT16:
    case CL_UNORM_INT16:
    case CL_SIGNED_INT16:
    case CL_UNSIGNED_INT16:
    case CL_HALF_FLOAT:
        return 2 * channels;
    case CL_SIGNED_INT32:
    case CL_UNSIGNED_INT32:
    case CL_FLOAT:
        return 4 * channels;
    default:
        return 0;
    }
}

static bool is_image_type(cl_mem_object_type type)
{
    return type >= CL_MEM_OBJECT_IMAGE2D && type <= CL_MEM_OBJECT_IMAGE1D_BUFFER;
}

static bool is_array(cl_mem_object_type type)
{
    return type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

static bool has_rows(cl_mem_object_type type)
{
    return type < CL_MEM_OBJECT_IMAGE1D;
}

static void take_extent(Call *call, Image *image, const cl_image_desc *shape)
{
    const bool is_solid = image->type == CL_MEM_OBJECT_IMAGE3D;
    const size_t width = is_solid ? backend_number(CL_DEVICE_IMAGE3D_MAX_WIDTH)
                         : image->type == CL_MEM_OBJECT_IMAGE1D_BUFFER
                             ? backend_number(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE)
                             : device_max_image_width();
    size_t most[] = {width, width, width};
    image->extent[0] = shape->image_width;
    image->extent[1] = has_rows(image->type) ? shape->image_height : 1;
    image->extent[2] = is_solid ? shape->image_depth : 1;
    if (is_array(image->type)) {
        image->extent[1 + has_rows(image->type)] = shape->image_array_size;
        most[1 + has_rows(image->type)] = backend_number(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE);
    }
    for (size_t i = 0; i < 3; i++)
        if (!image->extent[i] || image->extent[i] > most[i])
            call_refuse(call, CL_INVALID_IMAGE_SIZE,
                        "the image has %zu pixels in dimension %zu; this device allows 1 to %zu",
                        image->extent[i], i, most[i]);
}

static void take_pitches(Call *call, Image *image, const cl_image_desc *shape, bool has_host)
{
    const size_t length = image->extent[0] * image->pixel_size;
    const size_t row = shape->image_row_pitch ?: length;
    const size_t rows = has_rows(image->type) ? image->extent[1] : 1;
    const bool has_slices = is_array(image->type) || image->type == CL_MEM_OBJECT_IMAGE3D;
    const size_t slice = (has_slices ? shape->image_slice_pitch : 0) ?: row * rows;
    if (!has_host && (shape->image_row_pitch || shape->image_slice_pitch))
        call_refuse(call, CL_INVALID_IMAGE_DESCRIPTOR,
                    "it has a pitch but no host pointer\nThe pitches describe the host's memory. "
                    "Without any, they must be 0.");
    if (row < length || row % image->pixel_size || slice / rows < row || slice % row)
        call_refuse(call, CL_INVALID_IMAGE_DESCRIPTOR,
                    "a pitch does not suit the image, whose rows have %zu bytes\nPitches are in "
                    "bytes: whole pixels for a row, and whole rows for a slice.",
                    length);
    image->row_pitch = image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? slice : row;
    image->slice_pitch = slice;
}

static Image describe(Call *call, const cl_image_format *format, const cl_image_desc *shape,
                      bool has_host)
{
    if (!format || !pixel_size(*format)) {
        call_refuse(call, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                    "OpenCL has no such format\nThe order comes first, as in {CL_RGBA, "
                    "CL_UNORM_INT8}. CL_RGB goes only with packed types: use CL_RGBA.");
        return (Image){0};
    }
    if (!shape || !is_image_type(shape->image_type) || shape->num_mip_levels ||
        shape->num_samples) {
        call_refuse(call, CL_INVALID_IMAGE_DESCRIPTOR,
                    "the description has no image's type, or has levels or samples\nStart it with "
                    "all zeros, and then set the type and the sizes.");
        return (Image){0};
    }
    Image image = {shape->image_type, *format, .pixel_size = pixel_size(*format)};
    take_extent(call, &image, shape);
    if (call->status == CL_SUCCESS)
        take_pitches(call, &image, shape, has_host);
    return image;
}

static void take_parent(Call *call, const Object *context, Buffer *model, cl_mem handle)
{
    if (handle && model->image.type == CL_MEM_OBJECT_IMAGE2D)
        call_refuse(call, CL_INVALID_OPERATION, "this device makes no 2D images from buffers");
    if (!handle == (model->image.type == CL_MEM_OBJECT_IMAGE1D_BUFFER))
        call_refuse(call, CL_INVALID_IMAGE_DESCRIPTOR,
                    "CL_MEM_OBJECT_IMAGE1D_BUFFER needs a buffer, and the other types take none");
    if (!handle || call->status != CL_SUCCESS)
        return;
    model->parent = object_get_with(call, handle, OBJECT_BUFFER, context);
    if (!model->parent)
        return;
    model->origin = model->parent->origin;
    model->flags = memory_inherit_flags(call, model->flags, model->parent);
    if (model->size > model->parent->size)
        call_refuse(call, CL_INVALID_IMAGE_DESCRIPTOR,
                    "the image needs %zu bytes, and its buffer holds %zu", model->size,
                    model->parent->size);
}

static cl_mem make_real(Call *call, const Buffer *model, cl_image_desc shape)
{
    shape.image_row_pitch = shape.image_slice_pitch = 0;
    shape.buffer = model->parent ? model->parent->real : NULL;
    cl_int status;
    cl_mem real = clCreateImage(backend.context, model->flags & DEVICE_ACCESS, &model->image.format,
                                &shape, NULL, &status);
    if (status == CL_IMAGE_FORMAT_NOT_SUPPORTED)
        call_refuse(call, status,
                    "this device has no images of that format\nclGetSupportedImageFormats lists "
                    "those that it has. CL_RGBA is always among them.");
    call->status = status;
    return real;
}

static cl_mem make_image(Call *call, cl_context handle, const cl_mem_properties *properties,
                         cl_mem_flags flags, const cl_image_format *format,
                         const cl_image_desc *shape, void *host)
{
    Object *context = object_get(call, handle, OBJECT_CONTEXT);
    memory_check_properties(call, properties);
    memory_check_flags(call, flags);
    Buffer model = {.flags = flags,
                    .image = describe(call, format, shape, host || (shape && shape->buffer)),
                    .has_properties = properties};
    if (!shape || call->status != CL_SUCCESS)
        return NULL;
    Box all = box_whole(&model);
    model.size = box_bytes(&all);
    take_parent(call, context, &model, shape->buffer);
    memory_check_host_pointer(call, flags, host);
    if (model.size > driver.limits.max_buffer_bytes)
        call_refuse(call, CL_INVALID_IMAGE_SIZE,
                    "an image of %zu bytes is not possible; this device's largest has %zu",
                    model.size, driver.limits.max_buffer_bytes);
    all.row_pitch = model.image.row_pitch;
    all.slice_pitch = model.image.slice_pitch;
    if (host)
        host_require(call, (Range){host, box_span(&all)});
    if (call->status == CL_SUCCESS)
        model.real = make_real(call, &model, *shape);
    return (cl_mem)memory_new(call, context, model, host);
}

ENTRY_POINT(cl_mem, clCreateImage, cl_context context, cl_mem_flags flags,
            const cl_image_format *format, const cl_image_desc *shape, void *host, cl_int *error)
{
    BEGIN_CALL(call);
    return call_result(call, make_image(call, context, NULL, flags, format, shape, host), error);
}

ENTRY_POINT(cl_mem, clCreateImageWithProperties, cl_context context,
            const cl_mem_properties *properties, cl_mem_flags flags, const cl_image_format *format,
            const cl_image_desc *shape, void *host, cl_int *error)
{
    BEGIN_CALL(call);
    cl_mem image = make_image(call, context, properties, flags, format, shape, host);
    return call_result(call, image, error);
}

/* OpenCL 1.1 had no descriptions to call invalid. */
static cl_mem old_result(Call *call, cl_mem image, cl_int *error)
{
    if (call->status == CL_INVALID_IMAGE_DESCRIPTOR)
        call->status = CL_INVALID_IMAGE_SIZE;
    return call_result(call, image, error);
}

ENTRY_POINT(cl_mem, clCreateImage2D, cl_context context, cl_mem_flags flags,
            const cl_image_format *format, size_t width, size_t height, size_t row_pitch,
            void *host, cl_int *error)
{
    BEGIN_CALL(call);
    const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, width, height,
                                 .image_row_pitch = row_pitch};
    return old_result(call, make_image(call, context, NULL, flags, format, &shape, host), error);
}

ENTRY_POINT(cl_mem, clCreateImage3D, cl_context context, cl_mem_flags flags,
            const cl_image_format *format, size_t width, size_t height, size_t depth,
            size_t row_pitch, size_t slice_pitch, void *host, cl_int *error)
{
    BEGIN_CALL(call);
    const cl_image_desc shape = {
        CL_MEM_OBJECT_IMAGE3D,           width, height, depth, .image_row_pitch = row_pitch,
        .image_slice_pitch = slice_pitch};
    if (depth == 1)
        call_refuse(call, CL_INVALID_IMAGE_SIZE, "the depth must be more than 1");
    return old_result(call, make_image(call, context, NULL, flags, format, &shape, host), error);
}

ENTRY_POINT(cl_int, clGetSupportedImageFormats, cl_context context, cl_mem_flags flags,
            cl_mem_object_type type, cl_uint room, cl_image_format *formats, cl_uint *count)
{
    BEGIN_CALL(call);
    object_get(call, context, OBJECT_CONTEXT);
    memory_check_flags(call, flags & ~CL_MEM_KERNEL_READ_AND_WRITE);
    if (!is_image_type(type) || (formats && !room))
        call_refuse(call, CL_INVALID_VALUE, "the type is no image's, or the list has no room");
    if (call->status != CL_SUCCESS)
        return call->status;
    if (!(flags & CL_MEM_KERNEL_READ_AND_WRITE))
        return call_forwarded(
            call, clGetSupportedImageFormats(backend.context, flags, type, room, formats, count));
    if (count)
        *count = 0;
    return CL_SUCCESS;
}

ENTRY_POINT(cl_int, clGetImageInfo, cl_mem handle, cl_image_info name, size_t room, void *value,
            size_t *size)
{
    BEGIN_CALL(call);
    const Buffer *buffer = object_get(call, handle, OBJECT_IMAGE);
    if (!buffer)
        return call->status;
    const Query query = {room, value, size};
    const Image *image = &buffer->image;
    const cl_mem_object_type type = image->type;
    const bool is_solid = type == CL_MEM_OBJECT_IMAGE3D;
    switch (name) {
    case CL_IMAGE_FORMAT:
        return call_answer(call, query, &image->format, sizeof image->format);
    case CL_IMAGE_ELEMENT_SIZE:
        return ANSWER(call, query, size_t, image->pixel_size);
    case CL_IMAGE_ROW_PITCH:
        return ANSWER(call, query, size_t, image->row_pitch);
    case CL_IMAGE_SLICE_PITCH:
        return ANSWER(call, query, size_t, is_solid || is_array(type) ? image->slice_pitch : 0);
    case CL_IMAGE_WIDTH:
        return ANSWER(call, query, size_t, image->extent[0]);
    case CL_IMAGE_HEIGHT:
        return ANSWER(call, query, size_t, has_rows(type) ? image->extent[1] : 0);
    case CL_IMAGE_DEPTH:
        return ANSWER(call, query, size_t, is_solid ? image->extent[2] : 0);
    case CL_IMAGE_ARRAY_SIZE:
        return ANSWER(call, query, size_t, is_array(type) ? image->extent[1 + has_rows(type)] : 0);
    case CL_IMAGE_BUFFER:
        return call_answer_object(call, query, buffer->parent);
    case CL_IMAGE_NUM_MIP_LEVELS:
    case CL_IMAGE_NUM_SAMPLES:
        return ANSWER(call, query, cl_uint, 0);
    default:
        return call_forwarded(call, CL_INVALID_VALUE);
    }
}
