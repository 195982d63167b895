#include "grader/classroom/similarity/similarity.h"

#include <stdio.h>
#include <string.h>

enum { LEAST_OWN_BYTES = 120, SIM_SECONDS = 600, LONGEST_LINE = 512 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

bool sim_available(GError **error)
{
    g_autofree char *program = g_find_program_in_path("sim_c");
    return program ||
           set_error(error, "--similarity needs sim_c. Run `make setup WITH=similarity`.");
}

static bool save_as(const Texts *texts, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(texts->folder, name, NULL);
    /* Without this flag, some releases of GLib leave the end of a longer file in place. */
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0644, error);
}

bool texts_save(const Texts *texts, unsigned number, const char *text, GError **error)
{
    g_autofree char *name = g_strdup_printf("%u", number);
    return save_as(texts, name, text, error);
}

/* Returns what the command prints when it is fed `input`. It reads students' text, so it runs
 * confined. */
static FILE *run(const Texts *texts, const char *command, const char *input, GError **error)
{
    g_autofree char *script = g_strdup_printf("%s <input >report", command);
    const ProcessSpec spec = {.argv = (const char *[]){"sh", "-c", script, NULL},
                              .folder = texts->folder};
    g_autoptr(Process) sim =
        save_as(texts, "input", input, error) ? process_start(texts->sandbox, &spec, error) : NULL;
    if (!sim)
        return NULL;
    const bool ran =
        process_wait(sim, -1, SIM_SECONDS) == PROCESS_EXITED && !process_exit_code(sim);
    g_autofree char *path = g_build_filename(texts->folder, "report", NULL);
    FILE *report = ran ? fopen(path, "re") : NULL;
    g_autoptr(GString) output = process_take_output(sim);
    g_autofree char *complaint = plain_line(output->str);
    if (!report)
        set_error(error, "sim_c failed. %.300s", complaint);
    return report;
}

/* sim_c refuses an empty list, so it starts with an empty file. */
static char *list_names(const Texts *texts, const bool *chosen, const char *ending)
{
    GString *names = g_string_new("/dev/null\n");
    for (unsigned i = 0; i < texts->count; i++)
        if (chosen[i])
            g_string_append_printf(names, "%u\n", i);
    return g_string_free(g_string_append(names, ending), FALSE);
}

/* Reads the next line that has the pattern's `count` numbers, of which the first is a text's. */
static bool read_numbers(FILE *report, const Texts *texts, const char *pattern, int *numbers,
                         int count)
{
    for (char line[LONGEST_LINE]; fgets(line, sizeof line, report);) {
        g_auto(GStrv) groups = match_groups(pattern, line);
        for (int i = 0; groups && i < count; i++)
            numbers[i] = whole_number(groups[i + 1]);
        if (groups && (unsigned)numbers[0] < texts->count)
            return true;
    }
    return false;
}

/* `ranges` holds pairs of a first and a last line. */
static char *without_lines(const char *text, const GArray *ranges)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    const int count = (int)g_strv_length(lines);
    for (unsigned i = 0; i < ranges->len; i += 2)
        for (int line = MAX(g_array_index(ranges, int, i), 1);
             line <= MIN(g_array_index(ranges, int, i + 1), count); line++)
            lines[line - 1][0] = '\0';
    GString *rest = g_string_new(NULL);
    for (char **line = lines; *line; line++)
        if (*g_strstrip(*line))
            g_string_append_printf(rest, "%s\n", *line);
    return g_string_free(rest, FALSE);
}

bool texts_subtract(const Texts *texts, bool *chosen, const char *given, GError **error)
{
    g_autofree char *names = list_names(texts, chosen, "/\ngiven\n");
    g_autoptr(FILE) report = save_as(texts, "given", given, error)
                                 ? run(texts, "sim_c -S -r12 -n -w200 -i", names, error)
                                 : NULL;
    if (!report)
        return false;
    g_autoptr(GPtrArray) ranges = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (unsigned i = 0; i < texts->count; i++)
        g_ptr_array_add(ranges, g_array_new(FALSE, FALSE, sizeof(int)));
    for (int found[3]; read_numbers(report, texts, "^(\\d+): line (\\d+)-(\\d+)", found, 3);)
        g_array_append_vals(ranges->pdata[found[0]], found + 1, 2);
    for (unsigned i = 0; i < texts->count; i++) {
        g_autofree char *path = g_strdup_printf("%s/%u", texts->folder, i), *text = NULL;
        if (chosen[i] && !g_file_get_contents(path, &text, NULL, error))
            return false;
        g_autofree char *own = without_lines(text ? text : "", ranges->pdata[i]);
        chosen[i] = strlen(own) >= LEAST_OWN_BYTES;
        if (chosen[i] && !texts_save(texts, i, own, error))
            return false;
    }
    return true;
}

/* sim_c gives each passage its longest match in any other text. Its own percentages would compare
 * every pair of texts, which takes a minute for 300. */
static bool find_partners(const Texts *texts, const bool *chosen, Likeness *likeness,
                          GError **error)
{
    g_autofree char *names = list_names(texts, chosen, "");
    g_autoptr(FILE) report = run(texts, "sim_c -a -s -n -w200 -i", names, error);
    g_autoptr(GHashTable) shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree int *most = g_new0(int, texts->count);
    for (int found[3];
         report &&
         read_numbers(report, texts, "^(\\d+): line.*\\|(\\d+): line.*\\[(\\d+)\\]", found, 3);) {
        char *pair = g_strdup_printf("%d %d", found[0], found[1]);
        const int tokens = GPOINTER_TO_INT(g_hash_table_lookup(shared, pair)) + found[2];
        g_hash_table_insert(shared, pair, GINT_TO_POINTER(tokens));
        if (tokens > most[found[0]] && (unsigned)found[1] < texts->count) {
            most[found[0]] = tokens;
            likeness[found[0]].other = found[1];
        }
    }
    return report;
}

/* Passages that both have may have led to a third text, so each pair is measured by itself. */
static bool measure_pairs(const Texts *texts, Likeness *likeness, GError **error)
{
    g_autoptr(GString) pairs = g_string_new(NULL);
    for (unsigned i = 0; i < texts->count; i++)
        if (likeness[i].other >= 0)
            g_string_append_printf(pairs, "%u / %d\n", i, likeness[i].other);
    g_autoptr(FILE) report = run(texts, "xargs -r -L 1 sim_c -p -S -T", pairs->str, error);
    for (int found[3]; report && read_numbers(report, texts,
                                              "^(\\d+) consists for (\\d+) % of (\\d+)", found, 3);)
        if (likeness[found[0]].other == found[2])
            likeness[found[0]].percent = found[1];
    return report;
}

Likeness *texts_compare(const Texts *texts, const bool *chosen, GError **error)
{
    g_autofree Likeness *likeness = g_new(Likeness, texts->count);
    for (unsigned i = 0; i < texts->count; i++)
        likeness[i] = (Likeness){-1, 0};
    return find_partners(texts, chosen, likeness, error) && measure_pairs(texts, likeness, error)
               ? g_steal_pointer(&likeness)
               : NULL;
}
