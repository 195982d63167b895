/* Kinds of input for a multiply, which clbench times and the tests check. */
#pragma once

#include "kernels/matmul/matmul.h"

#include <glib.h>

/* Where a value lies: at `step` of the k along `line`, which is a row of a or a column of b. */
typedef struct {
    bool is_a;
    size_t line, step, k;
} Place;

typedef float Generator(GRand *random, Place place);

typedef struct {
    const char *name;
    Generator *a, *b;
    bool normalize_a; /* each row of a is then divided by its sum */
} DataKind;

/* The first is the default. The last has no name. All values are finite. */
extern const DataKind data_kinds[];

void data_fill(const DataKind *kind, MatmulShape shape, GRand *random, float *a, float *b);

Generator data_uniform; /* from -1 to 1 */
Generator data_identity;
