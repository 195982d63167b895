#include "files.h"

#include <string.h>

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
