#include "files.h"

#include <string.h>

bool save_file(const char *path, const char *bytes, gssize length, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    const size_t size = length < 0 ? strlen(bytes) : (size_t)length;
    /* Most files of a regrade are unchanged, and replacing one means waiting for the disk. */
    g_autofree char *old = NULL;
    size_t old_size = 0;
    if (g_file_get_contents(path, &old, &old_size, NULL) && old_size == size &&
        memcmp(old, bytes, size) == 0)
        return true;
    const GFileSetContentsFlags flags =
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING;
    return g_file_set_contents_full(path, bytes, (gssize)size, flags, 0666, error);
}

json_t *load_json(const char *path)
{
    return json_load_file(path, 0, NULL);
}

bool save_json(const char *path, const json_t *value, GError **error)
{
    g_autofree char *text = json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    return save_file(path, line, -1, error);
}

static int compare_strings(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

GPtrArray *list_folder(const char *path, GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, error);
    if (!folder)
        return NULL;
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(folder));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_strings);
    return names;
}
