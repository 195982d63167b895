/* Work that has changed since the last run must not inherit the old work's time without a word. */
#pragma once

#include "grader/classroom/grading/ledger.h"

/* Holds each student whose work has changed while the time of submission has not, and notes where
 * points were overridden for other work. The ledger learns the rest. */
void check_resubmissions(Class *class, Ledger *ledger);
