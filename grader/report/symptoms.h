/* Where finding a fault is the exercise, a report says what goes wrong, but not where or why. */
#pragma once

#include "grader/report/result.h"

/* The symptom alone, which the caller frees; or NULL for a kind that is always shown in full. */
Finding *symptom_of(const Finding *finding);
