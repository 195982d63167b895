/* Copies a frame's samples, whatever their layout, into the stack's planes. */
#pragma once

#include "stacker/pixel_format.h"

/* `format` is the frame's own, or one that pixel_format_common made from it. */
bool unpack_frame(const Frame *frame, const PixelFormat *format, const StackPlane *planes,
                  RtError *error);
