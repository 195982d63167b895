/* FFmpeg stretches each FITS picture from its own darkest value to its brightest, unless the header
 * states a range. Frames stretched by different amounts cannot be stacked. */
#pragma once

#include <libavcodec/packet.h>

/* Makes a packet of 8- or 16-bit FITS state the whole range of its samples. */
void fits_state_full_range(AVPacket *packet);
