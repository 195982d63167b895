/* The gray pictures on which frames are measured. */
#pragma once

#include "kernels/stack/device.h"

/* The guide of a frame is the sum of `planes` planes, of which `plane` is the first. */
typedef struct {
    cl_mem buffer;
    Plane plane;
    int planes;
} Guides;

/* Makes room for `frames` guides of floats, the size of `plane` shrunk by `bin`. The caller
 * releases the buffer. */
bool guides_init(Guides *guides, const StackKernels *kernels, const Plane *plane, int bin,
                 int frames, RtError *error);

/* Shrinks `count` guides from `first` on into the start of `to`. */
bool guides_shrink(const StackKernels *kernels, const Guides *from, int first, int count,
                   const Guides *to, RtError *error);

/* For reading the first `count`, which are floats. The caller unmaps the buffer. */
float *guides_map(const StackKernels *kernels, const Guides *guides, int count, RtError *error);
