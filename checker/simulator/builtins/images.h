/* Between the image functions' many signatures, in OpenCL C, and the sampling that they share. */
#pragma once

#include "checker/simulator/builtins/builtins.h"

/* Which of read_imagef, read_imagei and read_imageui is called, or suits a format. */
typedef enum { CHANNELS_FLOAT, CHANNELS_SIGNED, CHANNELS_UNSIGNED } ChannelKind;

/* Red, green, blue and alpha. A double holds a channel of any type exactly. */
typedef struct {
    double channels[4];
} Colour;

/* An array's layer follows the image's own coordinates. */
typedef struct {
    Address image;
    ChannelKind kind;
    double coordinates[4];
} ImageAccess;

void image_read(const ImageAccess *access, uint64_t sampler, Colour *colour);
void image_write(const ImageAccess *access, const Colour *colour);
/* Width, height and depth. */
int image_size(Address image, unsigned axis);
