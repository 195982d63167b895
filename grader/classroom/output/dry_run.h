/* What `clbook grade --dry-run` prints: all that was found, missing and ambiguous. */
#pragma once

#include "grader/classroom/model/student.h"

void report_intake(const Class *class);
