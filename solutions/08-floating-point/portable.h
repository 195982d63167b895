/* Some kernels are right on one device and wrong on the next. A run cannot tell, so these criteria
 * read the source, and the verdict is the same everywhere. */
#pragma once

#include "grader/suite.h"

typedef struct {
    const char *pattern; /* a regular expression, for the code without its comments and strings */
    bool is_required;    /* else it is forbidden */
    const char *message, *advice;
} Wording;

/* clang-format off */
#define NO_DOUBLE {"\\bdouble\\d*\\b|\\b(convert|as)_double", false, "the kernel uses double", \
    "Many devices have no double, and most others are slow at it. The exercise is to do without."}
/* clang-format on */

/* `data` is a list of Wording that ends with an empty one. */
void judge_wording(Attempt *attempt, const Criterion *criterion);
#define PORTABLE(title_, weight_, wordings_)                                          \
    {                                                                                 \
        .title = (title_), .weight = (weight_), .part = PART_KERNEL, .is_gate = true, \
        .judge = judge_wording, .data = (wordings_)                                   \
    }
