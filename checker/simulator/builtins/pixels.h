/* Reads and writes one pixel of an image, in any format. Each channel is one access. */
#pragma once

#include "checker/simulator/builtins/images.h"

/* 0 for a format that the simulator lacks, which the other functions must not be given. */
size_t pixel_size(cl_image_format format);
ChannelKind pixel_kind(cl_image_format format);

Colour pixel_read(cl_image_format format, Address pixel);
void pixel_write(cl_image_format format, Address pixel, Colour colour);
/* The same into the host's memory, which is no access. */
void pixel_pack(cl_image_format format, Colour colour, uint8_t *pixel);
/* What CLK_ADDRESS_CLAMP finds outside the image. */
Colour pixel_border(cl_image_format format);
