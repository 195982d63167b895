/* Finds a frame at any angle and over any distance, as one finds a constellation: by the pattern of
 * the brightest and darkest spots of its thumbnail. */
#pragma once

#include "kernels/stack/device.h"

enum { MAX_LANDMARKS = 64 };

typedef struct {
    Point place;
    float strength; /* negative for a dark spot */
} Landmark;

typedef struct {
    int count;
    Landmark list[MAX_LANDMARKS]; /* the strongest first */
} Landmarks;

void landmarks_find(Landmarks *landmarks, const float *thumbnail, const Plane *plane);

/* Sets the shift, rotation and scale that put most of `from` on `to`, and returns how many. */
int landmarks_match(const Landmarks *from, const Landmarks *to, Transform *transform);
