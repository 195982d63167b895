/* Writes and removes the grader's own files. */
#pragma once

#include <glib.h>
#include <stdbool.h>

bool file_holds(const char *path, const char *bytes, size_t size);

/* Makes the file's folder, and then the file, which appears whole or not at all. A `length` of -1
 * means a string. */
bool save_file(const char *path, const char *bytes, gssize length, GError **error);

/* Removes a folder that this program made, and all that it holds. Links are not followed. */
void remove_tree(const char *path);
