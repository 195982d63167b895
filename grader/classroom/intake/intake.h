/* Reads a class's submissions, in whatever shape they came, into the class. */
#pragma once

#include "grader/classroom/model/student.h"

/* `path` is a bulk download or a folder with one entry for each student; or, if `only_student` is
 * not NULL, that one student's work. A fault in one submission is recorded with its student. */
bool intake_read(Class *class, const char *path, const char *only_student, GError **error);
