/* How a hand-out carries the solutions that grading needs. A sealed file is scrambled so that
 * nobody reads it by accident. It is not secret: the means to open it is right here. */
#pragma once

#include "grader/course/submission.h"

/* Where it lies, relative to the pack's folder. The caller frees all three results. */
char *sealed_name(const Exercise *exercise, Part part);

char *seal(const char *text);
char *unseal(const char *sealed);
