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

    /* Optional: receives an entry for each frame. Frames that it has rejected already are left out.
     */
    GArray *ledger;
    bool measure_sharpness;
} Pass;

typedef struct {
    Picture *picture;               /* for the caller to free; NULL for STACK_NOTHING */
    long frames[FRAME_DAMAGED + 1]; /* by status */
} Outcome;

/* Warns of damaged files, unless the method is STACK_NOTHING. */
bool pass_run(const Pass *pass, const Options *options, Engine *engine, Outcome *outcome,
              RtError *error);
