/* A set of files taken from the course, to be written as a folder or an archive. */
#pragma once

#include "assignment.h"

typedef GPtrArray Bundle;

Bundle *bundle_new(void);
void bundle_add_text(Bundle *bundle, const char *path, const char *text, bool runnable);

/* Whether to take a file or enter a folder, by its path in the course. */
typedef bool BundleFilter(const char *path, const Assignment *assignment);

/* Adds the course's files that pass the filter, under `prefix`. Fails in an installed copy. */
bool bundle_add_course(Bundle *bundle, const char *prefix, BundleFilter *wanted,
                       const Assignment *assignment, GError **error);

/* The bytes of a file that was added, to change in place; or NULL. */
GString *bundle_find(const Bundle *bundle, const char *path);
void bundle_replace_everywhere(Bundle *bundle, const char *old, const char *replacement);

/* Neither replaces anything. An archive's format follows its extension, and only its owner can
 * read it. */
bool bundle_save_folder(const Bundle *bundle, const char *folder, GError **error);
bool bundle_save_archive(const Bundle *bundle, const char *path, GError **error);
