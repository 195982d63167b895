#include "kernels/stack/guides.h"

bool guides_init(Guides *guides, const StackKernels *kernels, const Plane *plane, int bin,
                 int frames, RtError *error)
{
    const int pitch = plane->pitch / bin, height = plane->height / bin;
    *guides =
        (Guides){NULL, {SAMPLE_FLOAT, plane->width / bin, height, pitch, 0, pitch * height}, 1};
    return device_shared(kernels, sizeof(float) * pitch * height * frames, &guides->buffer, error);
}

bool guides_shrink(const StackKernels *kernels, const Guides *from, int first, int count,
                   const Guides *to, RtError *error)
{
    const int bin = from->plane.pitch / to->plane.pitch;
    return device_launch(kernels, KERNEL_SHRINK,
                         (Items){from->plane.pitch / LANES, to->plane.height, count},
                         RT_ARGS(RT_ARG(from->buffer), RT_ARG(from->plane), RT_ARG(from->planes),
                                 RT_ARG(first), RT_ARG(bin), RT_ARG(to->buffer)),
                         error);
}

float *guides_map(const StackKernels *kernels, const Guides *guides, int count, RtError *error)
{
    return device_map(kernels, guides->buffer, CL_MAP_READ,
                      sizeof(float) * guides->plane.frame_samples * count, error);
}
