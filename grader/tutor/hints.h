/* Gives an exercise's hints one at a time, and remembers how many were given. */
#pragma once

#include "grader/course/course.h"

/* Prints those given so far, and the next. Fails, and says why, if the manifest is bad. */
bool hints_give_next(const Exercise *exercise);
