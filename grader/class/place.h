/* Tells which expected file a handed-in file is, by its path and if need be by its text. */
#pragma once

#include "student.h"

/* Sets `name`, `task` and `set_aside` from `path`. False if it is no file of the assignment. */
bool place_by_path(Candidate *candidate, const Assignment *assignment);

/* Finds the task of a file that lies loose, if just one fits, and sets `is_skeleton`. */
void place_by_text(Candidate *candidate, const Assignment *assignment, const char *text);

/* Whether a folder of this path could lead to files of the assignment. */
bool could_hold_work(const char *path);
