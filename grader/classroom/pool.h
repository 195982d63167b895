/* Grades many students at once, shows the progress, and saves each result as it comes. */
#pragma once

#include "grader/classroom/grading/autograder.h"

/* Without `may_grade`, results are made from the verdicts that are already there. */
bool pool_run(Autograder *grader, const GPtrArray *students, int jobs, bool may_grade,
              GError **error);
