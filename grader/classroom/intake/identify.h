/* Tells which expected file a handed-in file is, by its path and by its text. */
#pragma once

#include "grader/classroom/intake/path_hints.h"
#include "grader/classroom/model/student.h"

/* Whether the path alone makes it a file that students write for this assignment. */
bool is_expected(const PathHints *hints, const Assignment *assignment);

/* Whether the text of a file with another name is worth a look. */
bool could_be_text(const char *path);

/* NULL if the file has nothing to do with the assignment, and so is `text` if it was not read.
 * The result has no digest yet. */
Candidate *identify_file(const char *path, const PathHints *hints, const char *text,
                         const Assignment *assignment);
