/* similarity.csv: groups of students whose own code, less the skeleton's, is much the same, and who
 * has handed in the public solution. */
#pragma once

#include "grader/classroom/grading/records.h"
#include "grader/sandbox/sandbox.h"

/* It also prints what it found, in short. */
bool similarity_report(const Class *class, const Records *records, Sandbox *sandbox,
                       GError **error);
