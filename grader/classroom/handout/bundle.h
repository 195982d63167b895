/* A set of files taken from the course, to be written as a folder or an archive. */
#pragma once

#include "grader/classroom/model/assignment.h"

typedef struct {
    char *path;
    GString *bytes;
    bool runnable;
} Member;

typedef GPtrArray Bundle; /* of Member */

Bundle *bundle_new(void);
void bundle_add_text(Bundle *bundle, const char *path, const char *text, bool runnable);
bool bundle_add_file(Bundle *bundle, const char *path, const char *source, GError **error);

/* Whether to take a file or enter a folder, by its path in the folder. */
typedef bool BundleFilter(const char *path, const Assignment *assignment);

/* Adds, under `prefix`, the files that are not hidden and pass the filter, which may be NULL. */
bool bundle_add_folder(Bundle *bundle, const char *prefix, const char *folder, BundleFilter *wanted,
                       const Assignment *assignment, GError **error);

/* The bytes of a file that was added, to change in place; or NULL. */
GString *bundle_find(const Bundle *bundle, const char *path);
void bundle_replace_everywhere(Bundle *bundle, const char *old, const char *replacement);

/* Neither replaces anything. An archive's format follows its extension, and only its owner can
 * read it. */
bool bundle_save_folder(const Bundle *bundle, const char *folder, GError **error);
bool bundle_save_archive(const Bundle *bundle, const char *path, GError **error);
