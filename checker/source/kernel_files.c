#include "checker/source/kernel_files.h"

#include <string.h>

enum { DEEPEST = 3, MOST_ENTRIES = 20000 };

static void add_files(GPtrArray *files, const char *top)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(folders, g_strdup(top));
    /* Level by level, so that a huge tree costs only its deeper files. */
    for (unsigned next = 0, entries = 0, depth = 0; depth <= DEEPEST; depth++) {
        for (const unsigned end = folders->len; next < end && entries < MOST_ENTRIES; next++) {
            g_autoptr(GDir) folder = g_dir_open(folders->pdata[next], 0, NULL);
            for (const char *name; folder && (name = g_dir_read_name(folder)); entries++) {
                g_autofree char *path = g_build_filename(folders->pdata[next], name, NULL);
                const char *ending = strrchr(name, '.');
                const char *const endings[] = {".cl", ".clh", ".clc", ".ocl", ".opencl", NULL};
                if (ending && g_strv_contains(endings, ending))
                    g_ptr_array_add(files, g_steal_pointer(&path));
                else if (*name != '.' && g_file_test(path, G_FILE_TEST_IS_DIR))
                    g_ptr_array_add(folders, g_steal_pointer(&path));
            }
        }
    }
}

const GPtrArray *kernel_files_in(const char *folder)
{
    static GHashTable *listed;
    if (!listed)
        listed = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *files = g_hash_table_lookup(listed, folder);
    if (!files) {
        add_files(files = g_ptr_array_new(), folder);
        g_hash_table_insert(listed, g_strdup(folder), files);
    }
    return files;
}

/* Each has no byte-order mark and no blank end, and is empty if it cannot be read. */
static GPtrArray *texts_of(const GPtrArray *files)
{
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < files->len; i++) {
        g_autofree char *bytes = NULL;
        if (g_file_test(files->pdata[i], G_FILE_TEST_IS_REGULAR))
            g_file_get_contents(files->pdata[i], &bytes, NULL, NULL);
        const char *text = bytes ?: "";
        g_ptr_array_add(texts, g_strchomp(g_strdup(text + 3 * g_str_has_prefix(text, "\uFEFF"))));
    }
    return texts;
}

static void append_place(GString *named, int line, const char *path)
{
    g_autofree char *escaped = g_strescape(path, NULL);
    g_string_append_printf(named, "#line %d \"%s\"\n", line, escaped);
}

char *kernel_files_name(const char *source, const char *copy)
{
    g_autofree char *folder = g_get_current_dir();
    const GPtrArray *files = kernel_files_in(folder);
    g_autoptr(GPtrArray) texts = texts_of(files);
    GString *named = g_string_new(NULL);
    append_place(named, 1, copy);
    for (int line = 1; *source;) {
        size_t matched = 0, best = 0;
        for (size_t i = 0; i < texts->len; i++) {
            if (g_str_has_prefix(source, texts->pdata[i]) && strlen(texts->pdata[i]) > matched) {
                matched = strlen(texts->pdata[i]);
                best = i;
            }
        }
        if (matched)
            append_place(named, 1, files->pdata[best]);
        for (const char *end = strchrnul(source + matched, '\n'); *source && source <= end;
             source++) {
            g_string_append_c(named, *source);
            line += *source == '\n';
        }
        if (matched && *source)
            append_place(named, line, copy);
    }
    return g_string_free(named, FALSE);
}
