/* A decoded frame on its way from a file to the stack. */
#pragma once

#include <glib.h>
#include <libavutil/frame.h>
#include <stdbool.h>

/* How a stored picture is shown: first transposed, then flipped. */
typedef struct {
    int transpose, flip_x, flip_y;
} Orientation;

/* A Bayer pattern. The value, less one, is where red lies in a 2 x 2 cell, counting along rows. */
typedef enum { MOSAIC_NONE, MOSAIC_RGGB, MOSAIC_GRBG, MOSAIC_GBRG, MOSAIC_BGGR } Mosaic;

/* What a file may leave in doubt. Darks and flats have too little in them to settle it, so they
 * are taken to be stored as the lights are. */
typedef struct {
    bool is_top_down;                        /* FITS: the first row is the top one */
    bool is_ser, is_swapped, fills_top_bits; /* 16-bit SER */
} StorageOrder;

typedef struct {
    AVFrame *pixels; /* NULL if the frame is damaged */
    Orientation orientation;
    Mosaic mosaic;
    StorageOrder order;
    bool is_clipped;      /* many of its values lay outside the range of 16 bits */
    bool is_second_field; /* it has the number of the frame before */
    const char *path;     /* borrowed from the list of inputs */
    int number;      /* in its file, from 0; -1 stands for a part of the file that is unreadable */
    double progress; /* how much of the input has been read, from 0 to 1 */
} Frame;

void frame_free(Frame *frame);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Frame, frame_free)

/* From one of FFmpeg's display matrices, to the nearest quarter turn. */
Orientation orientation_from_matrix(const int32_t matrix[9]);

/* Pixel (x, y) is at start + x * across + y * down. */
typedef struct {
    int width, height;
    ptrdiff_t start, across, down;
} Strides;

/* Turns the strides of a stored picture into those that meet its pixels as they are shown. */
Strides orientation_strides(Orientation orientation, Strides stored);

/* Turns a movement in the stored picture into the one that is seen. */
void orientation_turn(Orientation orientation, double *x, double *y);

/* From a name such as RGGB, in any letter case; MOSAIC_NONE for any other text. */
Mosaic mosaic_from_name(const char *name);

/* The colour of pixel (x, y) of a mosaic: 0 for red, 1 for green and 2 for blue. */
int mosaic_colour(Mosaic mosaic, int x, int y);
