/* Follows patches of the reference into frames, at one level of detail.
 *
 * The device correlates each patch (patches.h) with the frame around a guess. The host finds where
 * each lies (subpixel.h), fits a transform to them all (fit.h), and checks it. The cost does not
 * grow with the frame. */
#pragma once

#include "kernels/stack/patches.h"

typedef struct {
    Transform transform; /* from the reference to the frame, in whole pixels at any level */
    bool is_found;       /* enough patches agree for it to be no accident */
    double agreement;    /* their share of the votes in sight */
    double support;      /* their share of all the votes, each weighed by its likeness */
    double quality;      /* the same, of those in sight or of the strong ones: 1 at best */
    bool is_wide; /* they span most of the width and of the height, so are no one moving thing */
} Match;

enum { MAX_TRACKED_FRAMES = 16 }; /* at once */

typedef struct Tracker Tracker;

/* `reference` is the guide from which `patches` were chosen: a frame shrunk by `bin`. The tracker
 * takes over the patches, of which there is at least one. */
Tracker *tracker_new(const StackKernels *kernels, Patches *patches, int bin,
                     const Guides *reference, RtError *error);
void tracker_free(Tracker *tracker);

/* Refines the transform of each match, which must be right to about three of the level's pixels,
 * for `count` frames from `first` on. The guides are shrunk as the reference was. */
bool tracker_follow(Tracker *tracker, const Guides *guides, int first, int count, Match *matches,
                    RtError *error);
