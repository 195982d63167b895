#include "checker/program/report/report.h"

#include "checker/source/kernel_files.h"
#include "checker/source/lines.h"
#include "common/kinds.h"
#include "common/text.h"

#include <string.h>

bool suppressions_read(const char *path, Suppressions *suppressions, GError **error)
{
    g_autofree char *text = text_read(path, error);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", 0);
    for (int i = 0; lines[i]; i++) {
        char *line = g_strstrip(g_strdelimit(lines[i], "\t", ' '));
        if (!*line || *line == '#')
            continue;
        g_auto(GStrv) words = g_strsplit(line, " ", 2);
        if (!words[1]) {
            g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                        "line %d needs a kind and a place, as in `data-race sum.cl:9`", i + 1);
            g_clear_pointer(&text, g_free);
            break;
        }
        list_add(*suppressions, {g_strdup(words[0]), g_strdup(g_strchug(words[1]))});
    }
    if (!text)
        g_prefix_error(error, "%s: ", path);
    return text;
}

/* Folders may be left out. */
static bool names_file(const char *pattern, const char *file, int line)
{
    g_autofree char *ending = g_strconcat("*/", pattern, NULL);
    g_autofree char *path = g_strconcat("/", file, NULL);
    g_autofree char *with_line = g_strdup_printf("%s:%d", path, line);
    return file &&
           (g_pattern_match_simple(ending, path) || g_pattern_match_simple(ending, with_line));
}

static bool names_place(const char *pattern, const Finding *finding, const Entry *entry)
{
    const Stack stack = entry->stack.count ? entry->stack : entry->launch;
    LIST_EACH (frame, stack)
        if (names_file(pattern, frame->file, frame->line))
            return true;
    return (entry->kernel && g_pattern_match_simple(pattern, entry->kernel)) ||
           names_file(pattern, finding->at.file, finding->at.line) ||
           names_file(pattern, finding->related.file, finding->related.line);
}

bool suppressions_match(Suppressions suppressions, const Finding *finding, const Entry *entry)
{
    g_autofree char *comment = g_strconcat(ALLOW_COMMENT, finding->kind, NULL);
    if (strstr(finding->at.code ?: "", comment) || strstr(finding->related.code ?: "", comment))
        return true;
    LIST_EACH (each, suppressions)
        if (g_pattern_match_simple(each->kind, finding->kind) &&
            names_place(each->where, finding, entry))
            return true;
    return false;
}

static void add_accepted_races(const char *pattern, const char *path, Strings *texts)
{
    const char *text = lines_text(path);
    int line = 1;
    for (const char *end = text; end && *end; end += *end == '\n', line++) {
        end += strcspn(end, "\n");
        if (names_file(pattern, path, line))
            list_add(*texts, g_strndup(text, end - text));
    }
}

Strings suppressions_accepted_races(Suppressions suppressions)
{
    Strings texts = {0};
    LIST_EACH (each, suppressions) {
        if (!g_pattern_match_simple(each->kind, KIND_DATA_RACE) || !strchr(each->where, ':'))
            continue;
        const GPtrArray *files = kernel_files_in(".");
        for (size_t i = 0; i < files->len; i++)
            add_accepted_races(each->where, files->pdata[i], &texts);
    }
    return texts;
}

void suppressions_clear(Suppressions *suppressions)
{
    LIST_EACH (each, *suppressions) {
        g_free(each->kind);
        g_free(each->where);
    }
    g_free(suppressions->items);
}
