/* Follows the scene through a video: decides how hard to search each frame, and which match to
 * believe. */
#pragma once

#include "kernels/stack/matcher.h"

/* Starts zeroed. Its owner frees the matcher. */
typedef struct {
    Matcher *matcher;
    Transform last;         /* of the last frame that matched */
    double usual_agreement; /* the best that the last wide search could find */
} Aligner;

/* Makes the first of the guides the reference. The rest is as for matcher_new. */
bool aligner_start(Aligner *aligner, const StackKernels *kernels, const Guides *guides,
                   const float *pattern, int batch_frames, RtError *error);

/* Sets the transform of each frame, or else leaves it out. */
bool aligner_measure(Aligner *aligner, const Guides *guides, int count, StackMeasure *measures,
                     RtError *error);
