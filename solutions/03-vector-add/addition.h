/* What the suites of this chapter share. */
#pragma once

#include "grader/suite.h"

/* Adds the inputs a and b, the output sum and the count n to a case, with n from shape.x. */
void add_vectors(Case *test);

/* Expects a + b, and the secret, in each element of sum that is not padding. */
void expect_sums(Case *test, const Array *a, const Array *b, Array *sum);

/* One element; less than a group; exactly some groups; one more than that; a prime. */
#define AWKWARD_LENGTHS                                                                \
    SHAPES({1, .local = 64}, {7, .local = 4}, {256, .local = 256}, {257, .local = 32}, \
           {1009, .local = 64})
#define OVER_A_MILLION SHAPES({1048583, .local = 128})
