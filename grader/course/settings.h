/* Reads the .ini files that people edit: exercises' manifests, and instructors' course files. */
#pragma once

#include <glib.h>

/* Names come out in lower case, with dashes for spaces and underscores. Values lose the quotes
 * around them, and a comment that starts with " # ". The caller frees the result. */
GKeyFile *settings_read(const char *path, GError **error);
