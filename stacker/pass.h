/* One run through a list of files, from their frames to a picture. */
#pragma once

#include "stacker/ledger.h"
#include "stacker/options.h"
#include "stacker/picture.h"

/* Starts zeroed. The first pass opens it, once its decoder is running. */
typedef struct {
    RtDevice device;
    StackKernels *kernels;
} Engine;

void engine_clear(Engine *engine);

typedef struct {
    const char *stage; /* for the progress bar */
    const GPtrArray *paths;
    StackMethod method;
    bool align;
    Mosaic mosaic; /* overrules what the files say */
    const Picture *dark, *flat;
    const PixelFormat *format; /* optional, as is the pattern: from an earlier outcome */
    const float *pattern;
    StorageOrder usual_order;
    guint
        reference; /* the frame to align to, by its place in the ledger; 0 for the first good one */

    /* Optional: receives an entry for each frame. Frames that it has rejected already are left out.
     */
    GArray *ledger;
    bool measure_sharpness;
} Pass;

typedef struct {
    Picture *picture;               /* NULL for STACK_NOTHING */
    long frames[FRAME_DAMAGED + 1]; /* by status */
    StackReference reference;
    float *pattern;     /* set if something fixed to the camera held the frames in place */
    PixelFormat format; /* in which the frames were stacked */
    GString *warnings;  /* whole lines */
} Outcome;

void outcome_clear(Outcome *outcome);

/* Prints the outcome's warnings, if it has any. */
void outcome_warn(const Outcome *outcome);

/* `outcome` starts zeroed or holds an earlier one, and is the caller's to clear in any case. */
bool pass_run(const Pass *pass, const Options *options, Engine *engine, Outcome *outcome,
              RtError *error);
