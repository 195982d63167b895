/* A driver is given only text, so a kernel's file is the one whose text is part of that. */
#include "checker/source/lines.h"

#include "common/text.h"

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

const GPtrArray *origin_files(const char *folder)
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

static int breaks_in(const char *start, const char *end)
{
    int count = 0;
    for (; start < end; start++)
        count += *start == '\n';
    return count;
}

/* The line of the file that is this line of the source, or 0. */
static int line_in(const char *file_text, const char *source, int line)
{
    g_autofree char *text = g_strchomp(g_strdup(file_text));
    const char *start = *text ? strstr(source, text) : NULL;
    const int found = start ? line - breaks_in(source, start) : 0;
    return found >= 1 && found <= 1 + breaks_in(text, text + strlen(text)) ? found : 0;
}

void origin_locate(const char *source, int line, const GPtrArray *folders, Remark *remark)
{
    g_autofree char *plain = text_from_file(source, strlen(source));
    const char *best = NULL;
    for (size_t i = 0; i < folders->len; i++) {
        const GPtrArray *files = origin_files(folders->pdata[i]);
        for (size_t j = 0; j < files->len; j++) {
            const char *text = lines_text(files->pdata[j]);
            if (text && line_in(text, plain, line) &&
                (!best || strlen(text) > strlen(lines_text(best))))
                best = files->pdata[j];
        }
    }
    if (best) {
        lines_point(remark, best, line_in(lines_text(best), plain, line));
        return;
    }
    remark->file = g_strdup(KERNEL_TEXT);
    remark->line = line;
    remark->code = text_line(plain, line);
}
