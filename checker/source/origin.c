/* A driver is given only text, so a kernel's file is the one whose text is part of that. */
#include "checker/source/lines.h"

#include "checker/source/kernel_files.h"
#include "common/text.h"

#include <string.h>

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
        const GPtrArray *files = kernel_files_in(folders->pdata[i]);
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

char *origin_renamed_line(const char *source, const char *path, int line)
{
    g_autofree char *plain = text_from_file(source, strlen(source));
    g_autofree char *base = g_path_get_basename(path), *name = g_regex_escape_string(base, -1);
    g_autofree char *pattern = g_strdup_printf("#\\s*line\\s+1\\s+\"(.*/)?%s\"", name);
    const int directive = text_find_line(plain, pattern);
    return directive ? text_line(plain, directive + line) : NULL;
}
