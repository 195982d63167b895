/* The image functions that are overloaded. */
#include "checker/simulator/builtins/images.h"

#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

#define BITS(handle) __builtin_astype(handle, ulong)

/* Declares `access`, for the parameters `image` and `at`. */
#define ACCESS(kind, T, N)                    \
    ImageAccess access = {BITS(image), kind}; \
    for (int i = 0; i < WIDTH(N); i++)        \
    access.coordinates[i] = ELEMENT(T, at, i)

#define READ(Channel, kind, T, N, sampler)                                        \
    {                                                                             \
        ACCESS(kind, T, N);                                                       \
        Colour read;                                                              \
        image_read(&access, sampler, &read);                                      \
        return (Channel##4)(read.channels[0], read.channels[1], read.channels[2], \
                            read.channels[3]);                                    \
    }

#define SAMPLED(Image, N, suffix, Channel, kind)                                                   \
    BUILTIN Channel##4 builtin_read_image##suffix(__read_only Image image, sampler_t s, int##N at) \
        READ(Channel, kind, int, N, BITS(s)) BUILTIN Channel##4 builtin_read_image##suffix(        \
            __read_only Image image, sampler_t s, float##N at)                                     \
            READ(Channel, kind, float, N, BITS(s))

#define DIRECT(Image, N, suffix, Channel, kind)                                           \
    BUILTIN Channel##4 builtin_read_image##suffix(__read_only Image image, int##N at)     \
        READ(Channel, kind, int, N, CLK_ADDRESS_NONE | CLK_FILTER_NEAREST)                \
            BUILTIN void builtin_write_image##suffix(__write_only Image image, int##N at, \
                                                     Channel##4 c)                        \
    {                                                                                     \
        ACCESS(kind, int, N);                                                             \
        const Colour colour = {{c.x, c.y, c.z, c.w}};                                     \
        image_write(&access, &colour);                                                    \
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
