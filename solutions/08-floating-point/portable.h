/* The wording that this chapter's kernels must do without. */
#pragma once

#include "grader/suite.h"

/* clang-format off */
#define NO_DOUBLE {"\\bdouble\\d*\\b|\\b(convert|as)_double", false, "the kernel uses double", \
    "Many devices have no double, and most others are slow at it. The exercise is to do without."}
/* clang-format on */
