#include "checker/simulator/compile/tools.h"

#include "checker/debugging.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <sys/wait.h>

static void give_up(Folder *folder, GError *error)
{
    g_string_append_printf(folder->log, "%s\n", error->message);
    g_error_free(error);
    folder->is_broken = true;
}

Folder *folder_new(GString *log)
{
    const char *parent = g_getenv(DEBUG_FOLDER_VARIABLE) ?: g_get_tmp_dir();
    Folder *folder = g_new(Folder, 1);
    *folder = (Folder){.path = g_build_filename(parent, "clbook-kernel-XXXXXX", NULL),
                       .files = g_ptr_array_new_with_free_func(g_free),
                       .log = log};
    if (!g_mkdtemp(folder->path)) {
        give_up(folder, g_error_new(G_FILE_ERROR, g_file_error_from_errno(errno),
                                    "cannot make a folder in %s: %s", parent, g_strerror(errno)));
        g_clear_pointer(&folder->path, g_free);
    }
    return folder;
}

void folder_free(Folder *folder)
{
    if (folder->path) {
        for (unsigned i = 0; i < folder->files->len; i++)
            g_remove(folder->files->pdata[i]);
        g_rmdir(folder->path);
    }
    g_ptr_array_unref(folder->files);
    g_free(folder->path);
    g_free(folder);
}

static const char *add_file(Folder *folder, const char *name, const char *contents, gssize size)
{
    if (folder->is_broken)
        return name;
    char *path = g_build_filename(folder->path, name, NULL);
    g_ptr_array_add(folder->files, path);
    GError *error = NULL;
    if (contents &&
        !g_file_set_contents_full(path, contents, size, G_FILE_SET_CONTENTS_NONE, 0600, &error))
        give_up(folder, error);
    return path;
}

const char *folder_file(Folder *folder, const char *name, const char *text)
{
    return add_file(folder, name, text, -1);
}

const char *folder_file_of_bytes(Folder *folder, const char *name, GBytes *bytes)
{
    return add_file(folder, name, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

ToolStatus tool_run(Folder *folder, const char *const *command, char **output)
{
    if (folder->is_broken)
        return TOOL_BROKEN;
    /* What was loaded into the user's program, such as a sanitizer, is not meant for the tools. */
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "LD_PRELOAD");
    g_autofree char *said = NULL;
    GError *error = NULL;
    int status = 0;
    /* This flag lets GLib start the tool without copying the process, however large that is. */
    if (!g_spawn_sync(NULL, (char **)command, environment, G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL,
                      NULL, output, &said, &status, &error)) {
        give_up(folder, error);
        return TOOL_BROKEN;
    }
    g_string_append(folder->log, said);
    if (WIFEXITED(status) && WEXITSTATUS(status) <= 1)
        return WEXITSTATUS(status) ? TOOL_FAILED : TOOL_SUCCEEDED;
    g_string_append_printf(folder->log, "%s crashed, or was stopped\n", command[0]);
    return TOOL_BROKEN;
}
