#include "grader/classroom/support/support.h"

#include <string.h>

char *file_digest(const char *path)
{
    g_autofree char *bytes = NULL;
    size_t size = 0;
    return g_file_get_contents(path, &bytes, &size, NULL)
               ? g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *)bytes, size)
               : NULL;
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
