/* Runs the compiler and the linker, on files in a temporary folder. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *path;
    GPtrArray *files; /* their paths */
    GString *log;     /* takes what the tools say */
    bool is_broken;   /* after which no tool runs */
} Folder;

Folder *folder_new(GString *log);
/* Removes the folder and its files. */
void folder_free(Folder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Folder, folder_free)

/* Returns the path of a file, which belongs to the folder. It is written unless `text` is NULL. */
const char *folder_file(Folder *folder, const char *name, const char *text);
const char *folder_file_of_bytes(Folder *folder, const char *name, GBytes *bytes);

typedef enum { TOOL_SUCCEEDED, TOOL_FAILED, TOOL_BROKEN } ToolStatus;

/* The caller frees `output`, if it asks for it. */
ToolStatus tool_run(Folder *folder, const char *const *command, char **output);
#define TOOL_RUN(folder, ...) tool_run(folder, (const char *[]){__VA_ARGS__, NULL}, NULL)
