/* Shows a wrong answer: which elements, where they lie, and what the pattern suggests. */
#pragma once

#include "common/finding.h"
#include "grader/judge/runs/outcome.h"

/* The first wrong elements, beside their inputs and what was expected. It has no place yet. */
Finding *mismatch_finding(const Outcome *outcome, const Array *array);
/* The same for an output of CHAR: the wrong string beside the right one. */
Finding *wrong_text_finding(const Outcome *outcome, const Array *array);
/* Adds a map of the wrong elements, and their likely cause. */
void mismatch_add_pattern(Finding *finding, const Outcome *outcome, const Array *array);

/* The usual mistake that gives this pattern, in a sentence or two; or NULL. The caller frees it. */
char *likely_cause(const Outcome *outcome, const Array *array);
/* The same, from the mistakes that the suite describes alone. These show in the smallest case. */
char *described_cause(const Outcome *outcome, const Array *array);

typedef LIST_OF(size_t) Indices;

/* "b[2][0]", or "a[7]" in an array of one row. The caller frees it. */
char *name_element_of(const Array *array, size_t index);
/* "b[0][0] and b[16][0] to b[34][0]", for indices that ascend. The caller frees it. */
char *name_elements(const Array *array, Indices indices);
/* Shows all the inputs of a case in small numbers, unless they are too many. */
void append_inputs(GString *text, const Case *test);
/* The first line of the kernel that reads, or writes, the array in a simulated run; or 0. */
int line_of_use(const Outcome *outcome, const Array *array, bool is_store);
