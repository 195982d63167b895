#include "grader/runner/folder.h"

#include "grader/runner/job.h"

#include <glib/gstdio.h>
#include <unistd.h>

enum { MOST_KEPT_BYTES = 8 << 20 };

static char *folder, *previous;

static bool put_file(const char *name, const json_t *encoded)
{
    gsize size;
    g_autofree guchar *contents = g_base64_decode(json_string_value(encoded), &size);
    return g_file_set_contents_full(name, (char *)contents, (gssize)size, G_FILE_SET_CONTENTS_NONE,
                                    0644, NULL);
}

void folder_enter(void)
{
    json_t *files = json_object_get(json_object_get(job.request, "settings"), "files");
    if (!files)
        return;
    previous = g_get_current_dir();
    folder = g_build_filename(previous, "job-XXXXXX", NULL);
    if (!g_mkdtemp(folder) || chdir(folder) != 0)
        job_give_up("the runner could not make a folder");
    const char *name;
    const json_t *encoded;
    json_object_foreach (files, name, encoded) {
        if (!put_file(name, encoded))
            job_give_up("the runner could not write %s", name);
    }
}

static json_t *take_files(void)
{
    json_t *files = json_object();
    size_t room = MOST_KEPT_BYTES;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL), *contents = NULL;
        GStatBuf status;
        gsize size;
        if (g_lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
            (size_t)status.st_size <= room && g_file_get_contents(path, &contents, &size, NULL)) {
            g_autofree char *encoded = g_base64_encode((guchar *)contents, size);
            json_object_set_new(files, name, json_string(encoded));
            room -= MIN(size, room);
        }
        g_unlink(path);
    }
    return files;
}

void folder_leave(void)
{
    if (!folder)
        return;
    json_object_set_new(job.reply, "files", take_files());
    if (chdir(previous) != 0)
        job_give_up("the runner lost its folder");
    g_rmdir(folder);
    g_clear_pointer(&folder, g_free);
    g_clear_pointer(&previous, g_free);
}
