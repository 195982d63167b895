/* Judges the numbers that a host reports about its own run, against the fake clock. */
#pragma once

#include "grader/suite.h"

/* An output of one double, which only figure_check judges. */
void case_figure(Case *test, const char *name);

/* What a usual mistake would give, and the words for it. */
typedef struct {
    double value;
    const char *cause;
} Slip;

#define SLIPS(...) ((const Slip[]){__VA_ARGS__, {0, NULL}})

/* Returns NULL, or a complaint that the caller frees. `advice` is for when no slip fits. */
char *figure_check(const Outcome *outcome, const char *name, double expected, const char *advice,
                   const Slip *slips);
/* The same for seconds, with the slips of unit that any time invites. */
char *seconds_check(const Outcome *outcome, const char *name, double expected, const char *advice,
                    const Slip *slips);
