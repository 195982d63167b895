/* A known field of Gaussian spots, which can be drawn exactly at any shift, angle and scale.
 * Everything follows from the seed. Needs GLib and libm. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int width, height;
    uint32_t seed;
    int spots;    /* in a frame, on average */
    double noise; /* its standard deviation, where white is 65535 */
    /* Stars are of one size, and a few are far brighter than the rest. Ground is mid-gray, with
     * light and dark spots of many sizes. */
    bool is_ground;
} Sky;

/* How the scene has moved, about the middle of the frame. */
typedef struct {
    double x, y;
    double degrees; /* clockwise */
    double zoom;    /* the scale, less 1 */
} SkyPose;

/* Unpadded rows, for the caller to free with g_free. Each `frame` has noise of its own. */
float *sky_draw(const Sky *sky, SkyPose pose, int frame);

/* Writes what sky_draw returned as a 16-bit PGM file. */
bool sky_save(const Sky *sky, const float *values, const char *path);
