/* Tells the kernels how frames lie on the result, and launches those that move them there. */
#pragma once

#include "kernels/stack/device.h"

typedef struct {
    Batch batch;
    cl_mem placements; /* for each plane, one for each frame */
    cl_mem missing;    /* counts the frames that do not cover each sample */
} PlacedBatch;

/* Returns the placements of a batch, for the caller to release. Chroma covers the result for
 * `chroma_margin` samples past its own edges. */
cl_mem placements_new(const StackKernels *kernels, const StackFormat *format, const Batch *batch,
                      const StackMeasure *measures, int chroma_margin, RtError *error);

bool placed_accumulate(const StackKernels *kernels, const PlacedBatch *placed, int keep_largest,
                       cl_mem result, RtError *error);
bool placed_pack(const StackKernels *kernels, const PlacedBatch *placed, const Packing *packing,
                 cl_mem packed, RtError *error);
