/* The files that the instructor's commands write and read back. The caller frees every result. */
#pragma once

#include "base/files.h"
#include "base/json.h"

/* Replaces a file in one step, after making its folder. */
bool save_file(const char *path, const char *bytes, gssize length, GError **error);

/* NULL if the file is missing or damaged. */
json_t *load_json(const char *path);
bool save_json(const char *path, const json_t *value, GError **error);

/* The sorted names in a folder, or NULL. */
GPtrArray *list_folder(const char *path, GError **error);
