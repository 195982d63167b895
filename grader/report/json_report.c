#include "grader/report/json_report.h"

#include <errno.h>
#include <stdio.h>

enum { JSON_FORMAT = 1 };

static bool write_through(const char *path, const char *text, GError **error)
{
    FILE *out = fopen(path, "w");
    const bool written = out && fputs(text, out) >= 0;
    if (out && fclose(out) == 0 && written)
        return true;
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(errno), "cannot write %s: %s", path,
                g_strerror(errno));
    return false;
}

bool json_report_write(const char *path, const GPtrArray *results, const Device *device,
                       guint32 seed, GError **error)
{
    json_t *exercises = json_array();
    for (size_t i = 0; i < results->len; i++)
        json_array_append_new(exercises, result_to_json(results->pdata[i]));
    g_autoptr(json_t) report =
        json_pack("{si sI s{so ss so} so}", "format", JSON_FORMAT, "seed", (json_int_t)seed,
                  "device", "name", json_any_text(device->name), "type", device->type, "platform",
                  json_any_text(device->platform), "exercises", exercises);
    g_autofree char *text = json_dumps(report, JSON_INDENT(2));
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    /* Renaming over /dev/stdout or a pipe would replace it. */
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK) ||
        (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)))
        return write_through(path, line, error);
    return g_file_set_contents_full(path, line, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
}
