/* Combines batches of measured frames into one picture, by the method in the options. */
#pragma once

#include "kernels/stack/device.h"

typedef struct Combiner Combiner;

/* `format` and `layout` describe the batches to come, and `step` is one step of the camera's
 * samples in their units. It borrows the format and the options. */
typedef struct {
    const StackFormat *format;
    const StackOptions *options;
    Layout layout;
    int batch_frames;
    float step;
} CombinerSpec;

size_t combiner_least_sample_bytes(const CombinerSpec *spec);

Combiner *combiner_new(const StackKernels *kernels, const CombinerSpec *spec, RtError *error);
void combiner_free(Combiner *combiner);

/* Enqueues the work on a batch, and does not wait for it. It may keep the batch's buffer, and leave
 * another like it in its place. */
bool combiner_add(Combiner *combiner, Batch *batch, const StackMeasure *measures, RtError *error);
bool combiner_finish(Combiner *combiner, StackResult *result, RtError *error);
