/* Strings in a case. They are arrays of CHAR, and feedback shows them as text. */
#pragma once

#include "grader/judge/runs/outcome.h"

/* An input that holds `text` and its NUL. */
Array *case_text_input(Case *test, const char *name, const char *text);

/* An output of `room` bytes that must start with `expected` and its NUL; what follows is free.
 * With NULL for `expected` anything passes, and the suite's `verify` judges it. A parameter of the
 * type `FILE *` is a stream that writes to the output of its name. */
Array *case_text_output(Case *test, const char *name, size_t room, const char *expected);

/* What the named array held at the end, up to a NUL. The caller frees it. */
char *outcome_text(const Outcome *outcome, const char *name);
