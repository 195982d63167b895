/* Finds where one patch lies in a frame, to a small part of a pixel, from its surface. */
#pragma once

#include "kernels/stack/patches.h"

typedef struct {
    Point shift;     /* from the place at which the surface was taken */
    double likeness; /* 1 for the reference itself, at any contrast; about 0 for something else */
    double gain;     /* the contrast, where the reference has 1 */
    /* How firmly each direction is held, with a mean of 1: an edge slides along itself. */
    double xx, xy, yy;
} Peak;

Peak subpixel_peak(const Patch *patch, const Surface *surface);

/* How well the patch fits at one place of the surface, for the contrast there. */
float subpixel_fit(const Surface *surface, int x, int y);
