/* What the suites of this chapter share. */
#pragma once

#include "grader/suite.h"

#define PRODUCT(m, n, k, ...) SHAPE(m, n, k, __VA_ARGS__)

#define MATMUL_ARGUMENTS "m n k a b c"

/* Adds the inputs a and b, the output c and the three sizes to a case. `more` ends its label. */
void multiply_matrices(Case *test, const char *more);

double multiply_operations(Shape shape);

/* Multiples of 64, so that groups are full, but no powers of two, which a CPU's caches dislike. The
 * arguments end each shape. */
#define CUBE(side, ...) PRODUCT(side, side, side, __VA_ARGS__)
#define MULTIPLY_SPEED(...)                                                                    \
    {                                                                                          \
        RESOURCE_ARITHMETIC, multiply_operations,                                              \
            SHAPES(CUBE(192, __VA_ARGS__), CUBE(320, __VA_ARGS__), CUBE(576, __VA_ARGS__),     \
                   CUBE(1088, __VA_ARGS__), CUBE(2112, __VA_ARGS__), CUBE(4160, __VA_ARGS__)), \
            PRODUCT(2112, 2112, 320, __VA_ARGS__)                                              \
    }

/* Over a million results; then sums so long that a and b outgrow 16-bit indices. */
#define WIDE_PRODUCT(...) PRODUCT(1031, 1021, 19, __VA_ARGS__)
#define DEEP_PRODUCT(...) PRODUCT(37, 45, 2053, __VA_ARGS__)

/* With this k, which no tile divides, the last row of a starts with an infinity. */
enum { DEPTH_WITH_INFINITY = 11 };

/* For the untiled kernels: each of m, n and k is the largest once, and the smallest once. */
#define UNTILED_SHAPES                                                             \
    SHAPES(PRODUCT(1, 1, 1), PRODUCT(3, 3, 3), PRODUCT(2, 3, 5), PRODUCT(5, 7, 2), \
           PRODUCT(7, 2, 3), PRODUCT(16, 16, 4), PRODUCT(35, 19, 7))
