/* Fits one transform to where the patches of the reference were seen in a frame.
 *
 * Those that follow something else are outvoted. The transform is the simplest that the rest allow:
 * a shift; that with rotation and scale; or a homography, as when a hand-held camera turns. */
#pragma once

#include "kernels/stack/subpixel.h"

typedef struct {
    const Patch *patch;
    Point place; /* of the patch's centre in the frame */
    Peak peak;
    bool agrees; /* set by the fit */
} Sighting;

/* There is at least one sighting. `guess` is right to within a few pixels, in a picture whose
 * longer side is `size`. */
Transform fit_transform(Sighting *sightings, int count, const Transform *guess, int size);
