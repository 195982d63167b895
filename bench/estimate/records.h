/* What is kept of each launch: its time on the reference GPU, and its demand. */
#pragma once

#include "bench/estimate/launches.h"
#include "checker/estimate/estimate.h"

typedef struct {
    const Benchmark *benchmark;
    double nanoseconds;
    Demand demand;
} Record;

typedef LIST_OF(Record) Records;

/* Those of one set, or all for NULL, in the order of launches.tsv. They last as long as the
 * process. */
Records records_read(const char *set);

/* Samples a launch in the simulator at that path. No OpenCL call may have been made before the
 * first of these. The caller clears the demand. */
bool record_demand(const Benchmark *benchmark, const char *library, Demand *demand, RtError *error);

/* With the model's time even where estimate_launches withholds it. */
Estimate record_estimate(const Record *record);

typedef struct {
    size_t count, within_twice;
    double median_factor, worst_factor;
    /* Pairs on one ladder whose measured times differ by over a tenth. */
    size_t pairs, pairs_in_order;
} Accuracy;

Accuracy records_accuracy(Records records);
bool records_are_a_pair(const Record *faster, const Record *slower);
