/* What a regrade replaces is kept. It gathers in history/pending/, from shards and from runs that
 * were killed too, until a run has written the reports. */
#include "grader/classroom/output/output.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

static const char PENDING[] = "history/pending";

/* The caller frees it. */
static char *unused_path(const char *wish)
{
    char *path = g_strdup(wish);
    for (int twin = 2; g_file_test(path, G_FILE_TEST_EXISTS); twin++) {
        g_free(path);
        path = g_strdup_printf("%s.%d", wish, twin);
    }
    return path;
}

bool history_keep(const Records *records, const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autofree char *wish =
        g_build_filename(records->folder, PENDING, path + strlen(records->folder), NULL);
    g_autofree char *copy = unused_path(wish), *folder = g_path_get_dirname(wish);
    return (g_mkdir_with_parents(folder, 0777) == 0 && g_rename(path, copy) == 0) ||
           set_error(error, "cannot keep %s in %s: %s.", path, folder, g_strerror(errno));
}

bool history_replace(const Records *records, const char *path, const char *bytes, size_t size,
                     GError **error)
{
    return file_holds(path, bytes, size) ||
           (history_keep(records, path, error) && save_file(path, bytes, (gssize)size, error));
}

char *history_close(const Records *records)
{
    g_autofree char *pending = g_build_filename(records->folder, PENDING, NULL);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *name = g_date_time_format(now, "%F_%H-%M-%S");
    g_autofree char *wish = g_build_filename(records->folder, "history", name, NULL);
    g_autofree char *folder = unused_path(wish);
    return g_rename(pending, folder) == 0 ? g_strdup(folder + strlen(records->folder) + 1) : NULL;
}
