/* What the two transposes share. A shape's `local` is TILE. */
#pragma once

#include "grader/suite.h"

#define MATRIX(width, height, ...) SHAPE(width, height, __VA_ARGS__)

/* The variants, which only choose the advice for a kernel that first fails there. */
enum { OTHER_TILE = 1, FIRST_OBLONG };

void make_transposition(Case *test);
/* Each float is read once and written once. */
double bytes_in_and_out(Shape shape);

#define MARKED_SHAPE MATRIX(64, 32, .local = 32)
enum { FEWEST_SECTORS = sizeof(float) * 2 * 64 * 32 / SECTOR_BYTES };

/* One side that runs down columns costs 4.5 times the fewest. */
#define COALESCING_MARK(title, weight)                                                            \
    MARK(title, weight, .shape = MARKED_SHAPE, .metric = METRIC_GLOBAL_SECTORS,                   \
         .full = 1.5 * FEWEST_SECTORS, .none = 3 * FEWEST_SECTORS,                                \
         .advice = "In global memory, x must run along a row in both halves of the kernel. Only " \
                   "the tile should be crossed: fill it by rows, and empty it by columns.")

/* Squares come first, whole and partial, so that a wrong index is not first seen as an overrun. */
#define TRANSPOSITION_CASES                                                                       \
    .make_case = make_transposition, .kernel_options = "-DTILE=32 -DROWS=8",                      \
    .small =                                                                                      \
        SHAPES(MATRIX(1, 1, .local = 32), MATRIX(5, 5, .local = 32), MATRIX(11, 11, .local = 32), \
               MATRIX(5, 5, .local = 8, .variant = OTHER_TILE), MATRIX(16, 16, .local = 8),       \
               MATRIX(3, 11, .local = 32, .variant = FIRST_OBLONG), MATRIX(34, 3, .local = 32),   \
               MATRIX(19, 26, .local = 8), MATRIX(35, 34, .local = 64, .variant = OTHER_TILE),    \
               MATRIX(33, 35, .local = 32)),                                                      \
    .large = SHAPES(MATRIX(96, 64, .local = 32), MATRIX(1, 70001, .local = 32),                   \
                    MATRIX(1031, 1021, .local = 32)),                                             \
    .speed = {RESOURCE_MEMORY, bytes_in_and_out,                                                  \
              SHAPES(MATRIX(1056, 992, .local = 32), MATRIX(3104, 2976, .local = 32),             \
                     MATRIX(6176, 6112, .local = 32))}
