#include "grader/runner/scenario/scenario.h"

#include "grader/runner/job/job.h"

#include <glib/gstdio.h>
#include <unistd.h>

enum { MOST_KEPT_BYTES = 8 << 20 };

static char *folder, *previous;

static bool put_file(const File *file)
{
    gsize size;
    const char *contents = g_bytes_get_data(file->contents, &size);
    return g_file_set_contents_full(file->name, contents, (gssize)size, G_FILE_SET_CONTENTS_NONE,
                                    0644, NULL);
}

void folder_enter(void)
{
    if (!job.scenario.has_folder)
        return;
    previous = g_get_current_dir();
    folder = g_build_filename(previous, "job-XXXXXX", NULL);
    if (!g_mkdtemp(folder) || chdir(folder) != 0)
        job_give_up("the runner could not make a folder");
    LIST_EACH (file, job.scenario.files)
        if (!put_file(file))
            job_give_up("the runner could not write %s", file->name);
}

static void take_files(void)
{
    size_t room = MOST_KEPT_BYTES;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL), *contents = NULL;
        GStatBuf status;
        gsize size;
        if (g_lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
            (size_t)status.st_size <= room && g_file_get_contents(path, &contents, &size, NULL)) {
            list_add(reply.files, {g_strdup(name), g_bytes_new(contents, size)});
            room -= MIN(size, room);
        }
        g_unlink(path);
    }
}

void folder_leave(void)
{
    if (!folder)
        return;
    take_files();
    if (chdir(previous) != 0)
        job_give_up("the runner lost its folder");
    g_rmdir(folder);
    g_clear_pointer(&folder, g_free);
    g_clear_pointer(&previous, g_free);
}
