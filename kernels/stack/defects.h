/* Hides the sensor's own marks from alignment, which would lock on to them, since they never move:
 * hot and dead pixels, and a fixed pattern if one is known (pattern.h). The frames that are stacked
 * keep them. */
#pragma once

#include "kernels/stack/guides.h"

/* Starts zeroed, and is cleared whether or not defects_find succeeds. */
typedef struct {
    Guides cleaned; /* has no buffer if the sensor is clean */
    cl_mem pattern;
} Defects;

/* Looks at the first of the guides. Later batches have up to `batch_frames` frames. `pattern` is
 * NULL, or one guide of floats. */
bool defects_find(Defects *defects, const StackKernels *kernels, const Guides *guides,
                  const float *pattern, int batch_frames, RtError *error);
void defects_clear(Defects *defects);

/* Replaces `guides` with cleaned ones, if there is anything to hide. */
bool defects_hide(const Defects *defects, const StackKernels *kernels, Guides *guides, int count,
                  RtError *error);
