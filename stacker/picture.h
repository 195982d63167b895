/* A finished picture: upright, 16 bits, gray or RGB. */
#pragma once

#include "stacker/pixel_format.h"

typedef struct {
    int width, height, channels;
    uint16_t *samples; /* one whole channel after another, in unpadded rows */
} Picture;

/* The caller frees the picture. */
Picture *picture_from_result(const StackResult *result, const PixelFormat *format);
void picture_free(Picture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, picture_free)

/* The part of a result's samples that are below black, and which the picture has lost. */
double picture_negative_share(const StackResult *result, const PixelFormat *format);

/* Converts a picture that is in `colours` for an ordinary display. */
void picture_to_display(Picture *picture, ColourSpace colours);

/* The reverse of picture_from_result, for a dark or flat frame: planes as StackOptions takes them,
 * for the caller to free. The picture has the size at which the format is shown, and is gray if the
 * format is. */
float *picture_to_planes(const Picture *picture, const PixelFormat *format);
