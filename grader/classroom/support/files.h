/* What the instructor's commands ask about files and folders. The caller frees every result. */
#pragma once

#include "common/files.h"

/* NULL if the file cannot be read. */
char *file_digest(const char *path);

/* The sorted names in a folder, or NULL. */
GPtrArray *list_folder(const char *path, GError **error);
