/* Goes through a folder or an archive, entry by entry, without unpacking or following anything. */
#pragma once

#include "grader/classroom/support/support.h"

typedef enum { ENTRY_FILE, ENTRY_FOLDER, ENTRY_LINK, ENTRY_OTHER } EntryKind;

typedef struct {
    const char *path; /* valid UTF-8, parts joined by one slash */
    EntryKind kind;
    bool escapes;        /* its path was absolute or held ".." */
    gint64 size;         /* as it claims */
    const char *problem; /* why it could not be opened, or NULL */
    const char *disk_path;
    struct archive *archive;
} Entry;

typedef enum { WALK_ON, WALK_SKIP_FOLDER, WALK_STOP } WalkStep;
typedef WalkStep Visitor(const Entry *entry, void *data);

/* Fails only if the folder or archive itself cannot be read to its end. */
bool walk(const char *path, Visitor *visit, void *data, GError **error);

/* A file's bytes, or NULL if they turn out to be more than `limit`. The caller frees them. */
GString *entry_read(const Entry *entry, gint64 limit, GError **error);

/* The same into a file. Only a failure to write is in the domain G_FILE_ERROR. */
bool entry_save(const Entry *entry, const char *path, gint64 limit, GError **error);
