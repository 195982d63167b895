/* Finds a pattern that is fixed to the camera, such as dust, stripes, clumps of hot pixels or a
 * caption, when alignment has locked on to it.
 *
 * Frames that seem not to move are either from a tripod, or held by such a pattern. The least of
 * three that are far apart in time is whatever stays put, with no stars. If what is left of them
 * moves as one, from side to side of the frame, then that is the scene. */
#pragma once

#include "kernels/stack/guides.h"

typedef struct {
    Guides guide;
    Transform transform; /* as it was measured */
    long number;         /* among the frames that are not left out */
} KeptFrame;

/* Starts zeroed. The length of the video is not known, so the middle frame is one of the last two
 * whose numbers are powers of two. */
typedef struct {
    KeptFrame first, middles[2], late;
    long frames, still_frames;
} PatternFinder;

void pattern_finder_clear(PatternFinder *finder);

bool pattern_finder_watch(PatternFinder *finder, const StackKernels *kernels, const Guides *guides,
                          int count, const StackMeasure *measures, RtError *error);

/* Sets *pattern to one guide of floats, for the caller to free, or to NULL if there is none. */
bool pattern_find(const PatternFinder *finder, const StackKernels *kernels, float **pattern,
                  RtError *error);
