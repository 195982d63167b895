/* The case that `run`, `view` and `profile` show: a usual one, or the student's own. */
#pragma once

#include "grader/judge/attempt/attempt.h"

/* The first small shape with something to see: its largest array has several rows and columns, or
 * several elements if it is a list. */
Shape example_shape(const Attempt *attempt);
/* The shape that is marked, which shows the exercise's idea best; or else the largest small one. */
Shape telling_shape(const Attempt *attempt);

typedef struct {
    const Case *test;    /* which the attempt keeps; NULL if it was refused, and a note says why */
    bool has_own_values; /* so what it expects no longer holds */
} ChosenCase;

/* The case of the `usual` shape, changed by `input`. That is NULL, or sizes and values by name, as
 * in "n=3 a=1,2,3". It is refused unless the course's solution can run it. */
ChosenCase choose_case(Attempt *attempt, Shape usual, const char *input);

/* The names that `input` may use, with this case's sizes, as in "n=7 a=...". The caller frees it.
 */
char *input_example(const Attempt *attempt, const Case *test);

/* For the options of a command. */
#define INPUT_OPTION(variable)                                        \
    {                                                                 \
        "input", 0, 0, G_OPTION_ARG_FILENAME, (variable),             \
            "Use your own sizes and values, by name", "'n=3 a=1,2,3'" \
    }
