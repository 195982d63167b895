/* Brings HDR and wide-gamut colours to those of an ordinary display, which is what a viewer takes
 * a picture's to be. */
#pragma once

#include <libavutil/frame.h>
#include <stdbool.h>

/* All zeros for a picture that needs nothing. */
typedef struct {
    enum { TRANSFER_GAMMA, TRANSFER_HLG, TRANSFER_PQ } transfer;
    enum { GAMUT_BT709, GAMUT_BT2020, GAMUT_P3 } gamut;
} ColourSpace;

ColourSpace colour_space_of(const AVFrame *pixels);
bool colour_space_equal(ColourSpace a, ColourSpace b);

/* Converts `count` pixels in place. For gray, all three channels are the same array. */
void display_convert(ColourSpace from, uint16_t *const channels[3], size_t count);
