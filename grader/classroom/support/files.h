/* The files that the instructor's commands write and read back. The caller frees every result. */
#pragma once

#include "common/files.h"
#include "common/json.h"

/* NULL if the file is missing or damaged. */
json_t *load_json(const char *path);
char *json_file_text(const json_t *value);
bool save_json(const char *path, const json_t *value, GError **error);

/* NULL if the file cannot be read. */
char *file_digest(const char *path);

/* The sorted names in a folder, or NULL. */
GPtrArray *list_folder(const char *path, GError **error);
