/* The launches in launches.tsv, and the figures that are kept for them. Paths start at the
 * project's root. */
#pragma once

#include "common/list.h"
#include "kernels/runtime/runtime.h"

typedef struct {
    char *name, *set, *ladder, *source, *kernel, *options, *global, *local, *arguments;
} Benchmark;

typedef LIST_OF(Benchmark) Benchmarks;

/* Each row is a list of cells. */
typedef LIST_OF(char **) Table;

/* Leaves out the comments and the heading. */
Table table_read(const char *path);
void table_clear(Table *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Table, table_clear)

/* They last as long as the process. */
Benchmarks benchmarks_read(void);

/* Builds the kernel with `more_options`, makes its buffers, and launches it `count` times. Gives
 * the seconds of each launch, if `seconds` is not NULL. */
bool benchmark_run(const Benchmark *benchmark, const RtDevice *device, const char *more_options,
                   size_t count, double *seconds, RtError *error);
