/* Shows a wrong string beside the right one. */
#pragma once

#include "grader/judge/runs/outcome.h"
#include "grader/report/result.h"

/* For an output of CHAR. The finding has no place yet. */
Finding *wrong_text_finding(const Outcome *outcome, const Array *array);
