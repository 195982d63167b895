/* Takes the median or the sigma-clipped mean of the samples in a store. */
#pragma once

#include "kernels/stack/store.h"

typedef struct {
    int vectors;    /* in a frame */
    int bits;       /* that stored samples use */
    float step;     /* one step of the camera's samples, as stored */
    cl_mem missing; /* how many frames do not cover each sample, as int */
    cl_mem result;  /* receives a float for each sample */
} Ranking;

bool rank_samples(const StackKernels *kernels, Store *store, const Ranking *ranking,
                  const StackOptions *options, RtError *error);
