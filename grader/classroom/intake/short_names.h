/* Takes the assignment's name out of the names that submissions come under. */
#pragma once

#include "grader/classroom/model/student.h"

/* Changes Blackboard's ids, and gives each student who is a plain folder `short_names`. */
void shorten_names(Class *class);
