/* Shows a wrong answer: which elements, where they lie, and what the pattern suggests. */
#pragma once

#include "grader/judge/runs/outcome.h"
#include "grader/report/result.h"

/* The first wrong elements, beside their inputs and what was expected. */
Finding *mismatch_finding(const Outcome *outcome, const Array *array);

/* Adds a map of the wrong elements, and their likely cause. */
void mismatch_add_pattern(Finding *finding, const Outcome *outcome, const Array *array);
