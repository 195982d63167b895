/* The ways of looking for the reference in a frame.
 *
 * Each makes a rough guess, which patches then refine and check (tracker.h). The quick ones use
 * only the level of detail that promises the least error. The wide ones come down to it from the
 * thumbnail, and so forgive a guess that is further off. */
#pragma once

#include "kernels/stack/tracker.h"

typedef struct Matcher Matcher;

/* The first of the guides is the reference. Later batches have up to `batch_frames` frames.
 * `pattern`, if there is one, is taken from each guide. */
Matcher *matcher_new(const StackKernels *kernels, const Guides *guides, const float *pattern,
                     int batch_frames, RtError *error);
void matcher_free(Matcher *matcher);

/* Unless the reference has detail, there is no use in searching. */
StackReference matcher_reference(const Matcher *matcher);

/* The searches that follow are in this batch, which must last as long. */
bool matcher_load(Matcher *matcher, const Guides *guides, int count, RtError *error);

/* Finds up to MAX_TRACKED_FRAMES frames, at any shift, that are turned about as `like` is. */
bool matcher_search(Matcher *matcher, int first, int count, const Transform *like, Match *matches,
                    RtError *error);

typedef enum {
    SEARCH_NEAR,      /* within a few pixels of the guess */
    SEARCH_AROUND,    /* wide: within a few pixels of the thumbnail */
    SEARCH_SHIFTS,    /* wide: at any shift from the guess */
    SEARCH_LANDMARKS, /* wide: anywhere and at any angle, whatever the guess */
} Search;

bool matcher_search_one(Matcher *matcher, int frame, Search search, const Transform *guess,
                        Match *match, RtError *error);
