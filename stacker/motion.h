/* A frame's transform as a person would state it. */
#pragma once

#include "stacker/pixel_format.h"

/* At the middle of the picture as it is shown. */
typedef struct {
    Point shift;    /* right and down, in pixels */
    double degrees; /* clockwise */
    double scale;
} Motion;

Motion motion_of(const Transform *transform, const PixelFormat *format);
