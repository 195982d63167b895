#include "stacker/inputs.h"

#include <errno.h>
#include <libavformat/avformat.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool inputs_is_picture(const char *path)
{
    return av_match_ext(path, "png,tif,tiff,fit,fits,fts,jpg,jpeg,bmp,pgm,ppm,pnm,pam,tga,webp,jp2,"
                              "dpx,exr,fz,heic,heif,avif");
}

static bool add_file(GPtrArray *paths, const char *path, RtError *error)
{
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        return rt_fail(error, "cannot read %s: %s%s", path, g_strerror(errno),
                       strstr(path, "://") ? ". Only local files can be stacked" : "");
    if (!S_ISREG(status.st_mode))
        return rt_fail(error, "cannot read %s: it is not an ordinary file", path);
    g_ptr_array_add(paths, g_strdup(path));
    return true;
}

/* Numbers compare by value, however they are padded. */
static int compare_names(const void *a, const void *b)
{
    const char *first = *(char *const *)a, *second = *(char *const *)b;
    while (*first && *second) {
        if (g_ascii_isdigit(*first) && g_ascii_isdigit(*second)) {
            const guint64 left = g_ascii_strtoull(first, (char **)&first, 10);
            const guint64 right = g_ascii_strtoull(second, (char **)&second, 10);
            if (left != right)
                return left < right ? -1 : 1;
        } else if (*first == *second) {
            first++;
            second++;
        } else {
            break;
        }
    }
    return strcmp(first, second);
}

/* Adds the files of `folder` that match `pattern`, or else the pictures. `name` is what was typed.
 */
static bool add_folder(GPtrArray *paths, const char *folder, const GRegex *pattern,
                       const char *name, RtError *error)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    if (!entries)
        return rt_fail(error, "cannot read %s: %s", folder, g_strerror(errno));
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    for (const char *entry; (entry = g_dir_read_name(entries));)
        if (pattern ? g_regex_match(pattern, entry, 0, NULL)
                    : entry[0] != '.' && inputs_is_picture(entry))
            g_ptr_array_add(found, g_build_filename(folder, entry, NULL));
    g_ptr_array_sort(found, compare_names);
    bool ok = found->len > 0 || rt_fail(error, "there are no pictures in %s", name);
    for (guint i = 0; ok && i < found->len; i++)
        ok = add_file(paths, found->pdata[i], error);
    return ok;
}

static bool add_name(GPtrArray *paths, const char *name, RtError *error)
{
    if (g_file_test(name, G_FILE_TEST_IS_DIR))
        return add_folder(paths, name, NULL, name, error);
    g_autofree char *base = g_path_get_basename(name);
    g_autofree char *literal = g_regex_escape_string(base, -1);
    g_auto(GStrv) parts = g_regex_split_simple("%[0-9]*d", literal, G_REGEX_RAW, 0);
    if (g_file_test(name, G_FILE_TEST_EXISTS) || g_strv_length(parts) != 2)
        return add_file(paths, name, error);
    g_autofree char *expression = g_strconcat("^", parts[0], "[0-9]+", parts[1], "$", NULL);
    g_autoptr(GRegex) pattern = g_regex_new(expression, G_REGEX_RAW, 0, NULL);
    g_autofree char *folder = g_path_get_dirname(name);
    return add_folder(paths, folder, pattern, name, error);
}

GPtrArray *inputs_list(char **names, RtError *error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (char **name = names; name && *name; name++)
        if (!add_name(paths, *name, error))
            return NULL;
    return g_steal_pointer(&paths);
}
