/* The page that a student gets back, with each finding beside the line that it is about. */
#pragma once

#include "grader/classroom/grading/marks.h"

/* `exercises` is the folder of the files that were graded. The caller frees the page. */
GString *feedback_page(const Marks *marks, const char *exercises);
