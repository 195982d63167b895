/* Recognises the usual mistakes by the pattern of the wrong elements. */
#pragma once

#include "grader/judge/runs/outcome.h"

/* A sentence or two, or NULL if the pattern tells nothing. The caller frees it. */
char *likely_cause(const Outcome *outcome, const Array *array);
/* The same, from the mistakes that the suite describes alone. These show in the smallest case. */
char *described_cause(const Outcome *outcome, const Array *array);
