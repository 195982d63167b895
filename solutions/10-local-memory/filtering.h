/* What the blur and the convolution share. */
#pragma once

#include "grader/suite.h"

#define PICTURE(width, height, radius, ...) SHAPE(width, height, radius, __VA_ARGS__)

/* Adds the output `out` to a case: each pixel is a weighted sum of the square round it in
 * `picture`, with the edges repeated. With no weights it is the mean. */
void filter_picture(Case *test, const Array *picture, const Array *weights);

double filter_operations(Shape shape);
