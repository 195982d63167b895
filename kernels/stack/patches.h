/* Picks the squares of a reference frame that are worth following.
 *
 * Each has two patterns: the reference's slope across and down, as in Lucas and Kanade's method.
 * Their correlation with a frame grows with the distance from the true shift, and is zero there
 * whatever the frame's brightness and contrast. */
#pragma once

#include "kernels/stack/guides.h"

enum { PATCH_GRID = 6, MAX_PATCHES = PATCH_GRID * PATCH_GRID, MAX_SCALE = 3 };

typedef struct {
    int left, top;
    Point centre; /* of its detail */
    float vote;   /* 1 for the best patch of a cell of the grid, and less for the others */
    float power;  /* the patterns' sum of squares */
    float own_fit, own_slope; /* in the reference, which the tracker measures */
} Patch;

typedef struct {
    int count; /* 0 if the frame has no features, or is tiny */
    int side;
    double error;       /* how far off a shift is likely to be, in pixels, for the noise */
    double coverage;    /* the part of the grid's cells that have a patch */
    float strong_power; /* the least of the best few */
    bool is_cut;        /* the detail is one small subject, and that reaches an edge */
    Patch patches[MAX_PATCHES];
    /* As the correlate kernel takes them. */
    float patterns[MAX_PATCHES * 2 * (MAX_PATCH_SIDE + 2 * PATTERN_PADDING) * MAX_PATCH_SIDE];
} Patches;

/* `guide` holds floats, in the size and pitch of `plane`. Slopes are taken after a Gaussian blur of
 * `scale` pixels, which is 1 to MAX_SCALE. */
void patches_choose(Patches *patches, const float *guide, const Plane *plane, int scale);
