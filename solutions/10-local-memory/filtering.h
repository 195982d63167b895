/* What the blur and the convolution share. A shape's x, y and z are the width, height and radius.
 */
#pragma once

#include "grader/suite.h"

/* Adds the output `out` to a case: each pixel is a weighted sum of the square round it in
 * `picture`, with the edges repeated. With no weights it is the mean. */
void filter_picture(Case *test, const Array *picture, const Array *weights);

double filter_operations(Shape shape);
