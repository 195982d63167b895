/* Stacks frames on an OpenCL device: calibrates them, aligns them and combines them into one
 * picture.
 *
 *     Stack *stack = stack_new(kernels, &format, &options, &error);
 *     for each frame: stack_begin_frame, write its samples, stack_end_frame
 *     stack_finish(stack, &result, &error);
 *     stack_free(stack);
 *
 * It knows nothing of files or codecs. It needs GLib, and libavutil for Fourier transforms. A
 * function that fails returns false or NULL and sets `error`; all that can follow is stack_free. */
#pragma once

#include "kernels/runtime/runtime.h"
#include "kernels/stack/transform.h"

#include <stddef.h>
#include <stdint.h>

enum { STACK_MAX_PLANES = 4, STACK_MAX_PIXELS = 1 << 27, STACK_MAX_RANKED_FRAMES = 1 << 22 };

/* Four planes are the places in the cells of a Bayer mosaic, counting along rows. */
enum { STACK_MOSAIC_PLANES = 4 };

/* Frames are planes of bytes, or of uint16_t if `bits` is over 8. Two formats are the same if their
 * bytes are. */
typedef struct {
    int width, height;
    int bits;
    int planes;         /* all of one size, unless is_yuv */
    float black, white; /* the values that stand for 0 and 1, unless is_yuv */

    int is_yuv;
    int log2_x, log2_y; /* chroma subsampling, 0 to 2; each sample is amid its pixels */
    float matrix[3][4]; /* R, G and B, from 0 to 1, from (Y, Cb, Cr, 1) */
} StackFormat;

typedef enum {
    STACK_MEAN,
    STACK_MAX, /* of YUV, taken on R, G and B */
    STACK_MEDIAN,
    STACK_SIGMA,   /* the mean of the samples within `sigmas` of the median */
    STACK_NOTHING, /* only measures frames; there is no result */
} StackMethod;

typedef struct {
    Transform transform; /* from the reference to this frame */
    bool is_left_out;    /* it does not match the reference */
    double sharpness;    /* its root mean square slope from pixel to pixel, where white is 1 */
} StackMeasure;

typedef struct {
    StackMethod method;
    bool align;
    bool measure_sharpness;
    float sigmas; /* at least 1 */

    /* Optional: the result's planes, from 0 to 1, with rows unpadded. Frames become
     * (frame - dark) / flat, with each plane of the flat scaled to a mean of 1. */
    const float *dark, *flat;

    /* Optional: from stack_find_pattern, for the same frames. Alignment looks past it. */
    const float *pattern;

    /* Frames go to the device in batches of about this size. 0 suits a CPU's cache. */
    size_t batch_bytes;
    bool has_small_batches; /* overrules that, to save memory at some cost in time */

    /* Median and sigma keep every sample. Those past `sample_bytes` go to a nameless file. */
    size_t sample_bytes;
    const char *scratch_folder;

    /* Optional. Frames are reported in order, a few frames late; progress runs from 0 to 1 while
     * stack_finish ranks the samples. */
    void (*on_frame)(const StackMeasure *measure, void *context);
    void (*on_progress)(double done, void *context);
    void *context;
} StackOptions;

/* The built kernels. They borrow the device, and serve any number of stacks, one at a time. */
typedef struct StackKernels StackKernels;
StackKernels *stack_kernels_new(const RtDevice *device, RtError *error);
void stack_kernels_free(StackKernels *kernels);

/* The most memory that a stack needs, apart from `sample_bytes`. */
size_t stack_working_bytes(const StackFormat *format, const StackOptions *options);

/* The least `sample_bytes` that will do. */
size_t stack_least_sample_bytes(const StackFormat *format, const StackOptions *options);

typedef struct Stack Stack;
Stack *stack_new(const StackKernels *kernels, const StackFormat *format,
                 const StackOptions *options, RtError *error);
void stack_free(Stack *stack);

typedef struct {
    uint8_t *data;
    size_t row_bytes;
    int width, height;
} StackPlane;

/* Says where the next frame's samples go. They must be there by stack_end_frame. */
bool stack_begin_frame(Stack *stack, StackPlane planes[STACK_MAX_PLANES], RtError *error);
bool stack_end_frame(Stack *stack, RtError *error);

/* Frames are aligned to the first. This ends that one in place of stack_end_frame, if it is to be
 * the reference only, and come again in its turn. */
bool stack_end_reference(Stack *stack, RtError *error);

typedef enum {
    STACK_REFERENCE_BLANK, /* it has nothing to align on, so frames are stacked where they lie */
    STACK_REFERENCE_CUT,   /* its subject is small, and at an edge */
    STACK_REFERENCE_GOOD,
} StackReference;

/* Call these after stack_finish. If alignment was held by a pattern that is fixed to the camera,
 * the second sets *pattern, for the caller to free with g_free; otherwise it sets it to NULL. */
StackReference stack_reference(const Stack *stack);
bool stack_find_pattern(const Stack *stack, float **pattern, RtError *error);

/* Planes of the format's full size; YUV has become R, G and B. A value v stands for v * gain +
 * bias, from 0 to 1, and is not clipped. The stack owns them. */
typedef struct {
    const float *planes[STACK_MAX_PLANES];
    size_t pitch; /* in floats */
    float gain, bias;
} StackResult;

/* Call it once, after at least one frame. */
bool stack_finish(Stack *stack, StackResult *result, RtError *error);
