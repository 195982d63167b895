/* overrides.csv: the instructor's own decisions, which every regrade applies again. */
#pragma once

#include "grader/classroom/roster/directory.h"

/* Writes an empty one to fill in, if there is none. */
bool overrides_start(const char *path, GError **error);

/* Does nothing if there is no such file. */
bool overrides_apply(Class *class, const Directory *directory, const char *path, GError **error);
