/* The image functions that are overloaded. */
#include "checker/simulator/builtins/images.h"

#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

#define BITS(handle) __builtin_astype(handle, ulong)

/* For the parameter `image`, at a place of any type. */
#define ACCESS(kind, T, N, at)                     \
    ImageAccess access = {BITS(image), kind};      \
    for (int i = 0; i < WIDTH(N); i++) {           \
        access.coordinates[i] = ELEMENT(T, at, i); \
    }

#define READ(Image, T, N, suffix, Channel, kind, sampler, ...)                                     \
    BUILTIN Channel##4 builtin_read_image##suffix(__read_only Image image, ##__VA_ARGS__, T##N at) \
    {                                                                                              \
        ACCESS(kind, T, N, at);                                                                    \
        Colour c;                                                                                  \
        image_read(&access, sampler, &c);                                                          \
        return (Channel##4)(c.channels[0], c.channels[1], c.channels[2], c.channels[3]);           \
    }

#define SAMPLED(Image, N, ...)                                         \
    READ(Image, int, N, __VA_ARGS__, BITS(sampler), sampler_t sampler) \
    READ(Image, float, N, __VA_ARGS__, BITS(sampler), sampler_t sampler)

#define DIRECT(Image, N, suffix, Channel, kind)                                                 \
    READ(Image, int, N, suffix, Channel, kind, CLK_ADDRESS_NONE | CLK_FILTER_NEAREST)           \
    BUILTIN void builtin_write_image##suffix(__write_only Image image, int##N at, Channel##4 c) \
    {                                                                                           \
        ACCESS(kind, int, N, at);                                                               \
        const Colour colour = {{c.x, c.y, c.z, c.w}};                                           \
        image_write(&access, &colour);                                                          \
    }

#define FOR_KINDS(MACRO, Image, N)            \
    MACRO(Image, N, f, float, CHANNELS_FLOAT) \
    MACRO(Image, N, i, int, CHANNELS_SIGNED)  \
    MACRO(Image, N, ui, uint, CHANNELS_UNSIGNED)
#define IMAGE(Image, N) FOR_KINDS(SAMPLED, Image, N) FOR_KINDS(DIRECT, Image, N)

IMAGE(image1d_t, )
IMAGE(image1d_array_t, 2)
IMAGE(image2d_t, 2)
IMAGE(image2d_array_t, 4)
IMAGE(image3d_t, 4)
FOR_KINDS(DIRECT, image1d_buffer_t, )

#define DIMENSIONS(Image, N, axes)                                     \
    BUILTIN int##N builtin_get_image_dim(Image image)                  \
    {                                                                  \
        int##N sizes = 0;                                              \
        for (int axis = 0; axis < axes; axis++)                        \
            ELEMENT(int, sizes, axis) = image_size(BITS(image), axis); \
        return sizes;                                                  \
    }

DIMENSIONS(__read_only image2d_t, 2, 2)
DIMENSIONS(__write_only image2d_t, 2, 2)
DIMENSIONS(__read_only image2d_array_t, 2, 2)
DIMENSIONS(__write_only image2d_array_t, 2, 2)
DIMENSIONS(__read_only image3d_t, 4, 3)
DIMENSIONS(__write_only image3d_t, 4, 3)
