/* Finds roughly how far a frame has moved, by up to half its size, by phase correlation of
 * thumbnails. */
#pragma once

#include "kernels/stack/transform.h"

typedef struct Coarse Coarse;

/* For thumbnails of this size, whose rows are `pitch` floats apart. */
Coarse *coarse_new(int width, int height, int pitch);
void coarse_free(Coarse *coarse);

void coarse_set_reference(Coarse *coarse, const float *thumbnail);

/* Measures `count` thumbnails that follow each other, and are turned and scaled about as `like` is.
 * Transforms are in their pixels. */
void coarse_measure(Coarse *coarse, const float *thumbnails, int count, Transform like,
                    Transform *transforms);

/* Where the parabola through three values peaks, from the middle one. */
static inline double parabola_peak(double before, double middle, double after)
{
    const double curve = before - 2 * middle + after;
    return curve < 0 ? (before - after) / (2 * curve) : 0;
}
