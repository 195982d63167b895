#include "stacker/frame.h"

#include <stdlib.h>

void frame_free(Frame *frame)
{
    if (frame)
        av_frame_free(&frame->pixels);
    g_free(frame);
}

/* The matrix takes (x, y) to (m[0] x + m[3] y, m[1] x + m[4] y). */
Orientation orientation_from_matrix(const int32_t matrix[9])
{
    if (llabs(matrix[1]) > llabs(matrix[0]))
        return (Orientation){true, matrix[3] < 0, matrix[1] < 0};
    return (Orientation){false, matrix[0] < 0, matrix[4] < 0};
}

Strides orientation_strides(Orientation orientation, Strides stored)
{
    Strides strides = stored;
    if (orientation.transpose)
        strides = (Strides){stored.height, stored.width, stored.start, stored.down, stored.across};
    if (orientation.flip_x) {
        strides.start += (strides.width - 1) * strides.across;
        strides.across = -strides.across;
    }
    if (orientation.flip_y) {
        strides.start += (strides.height - 1) * strides.down;
        strides.down = -strides.down;
    }
    return strides;
}

void orientation_turn(Orientation orientation, double *x, double *y)
{
    const double across = orientation.transpose ? *y : *x, down = orientation.transpose ? *x : *y;
    *x = orientation.flip_x ? 0 - across : across;
    *y = orientation.flip_y ? 0 - down : down;
}

Mosaic mosaic_from_name(const char *name)
{
    static const char *const names[] = {"RGGB", "GRBG", "GBRG", "BGGR"};
    for (int i = 0; i < (int)G_N_ELEMENTS(names); i++)
        if (g_ascii_strcasecmp(name, names[i]) == 0)
            return MOSAIC_RGGB + i;
    return MOSAIC_NONE;
}

int mosaic_colour(Mosaic mosaic, int x, int y)
{
    const int red = (int)mosaic - 1;
    return ((x ^ red) & 1) + ((y ^ red >> 1) & 1);
}
