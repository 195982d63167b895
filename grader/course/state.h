/* Small files that the workspace keeps in .clbook/. */
#pragma once

#include "common/schema.h"

/* NULL if there is none. The caller frees it. */
char *state_read(const char *name);
/* The file appears whole or not at all. */
bool state_write(const char *name, const char *contents, GError **error);

/* The same for a struct. Loading fills it as schema_decode does, even from no file. */
bool state_load(const char *name, const Schema *schema, void *value);
bool state_save(const char *name, const Schema *schema, const void *value, GError **error);

/* The workspace's own seed, chosen on first use, so that a failure stays the same while the student
 * works on it. */
guint32 state_seed(void);
