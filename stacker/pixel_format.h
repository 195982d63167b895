/* What the samples of a frame mean: their planes, range, colours and orientation. */
#pragma once

#include "kernels/stack/stack.h"
#include "stacker/display.h"
#include "stacker/frame.h"

/* Frames can be stacked as they are if their formats have the same bytes. */
typedef struct {
    /* Gray, RGB or YUV; or for a mosaic, a half-size plane for each place in its cell. */
    StackFormat stack;
    int width, height; /* of the stored picture */
    Orientation orientation;
    Mosaic mosaic;
    ColourSpace colours;
} PixelFormat;

PixelFormat pixel_format_of(const Frame *frame);
bool pixel_format_equal(const PixelFormat *a, const PixelFormat *b);

/* Upright, 16-bit gray or RGB: what frames of both formats, neither a mosaic, can be converted to.
 */
PixelFormat pixel_format_common(const PixelFormat *a, const PixelFormat *b);

/* The strides that meet the stored pixels, in unpadded rows, as they are shown. */
Strides pixel_format_shown(const PixelFormat *format);

/* Whether a pixel format's samples can be copied out as they are, with no conversion. */
bool pixel_format_is_plain(enum AVPixelFormat format);
bool pixel_format_is_full_range(const AVFrame *pixels);
