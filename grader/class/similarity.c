#include "similarity.h"

#include "base/text.h"
#include "files.h"
#include "pattern.h"
#include "refuse.h"
#include "sheet.h"
#include "words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Below this many bytes of their own, answers are alike by necessity. */
enum { LEAST_OWN_CODE = 120, SIM_SECONDS = 600, LEAST_PERCENT = 30 };

bool similarity_available(GError **error)
{
    g_autofree char *program = g_find_program_in_path("sim_c");
    return program || refuse(error, "--similarity needs sim_c. Run `make setup WITH=similarity`.");
}

/* Returns sim_c's report. It reads students' text, so it runs confined. */
static FILE *run_sim(Sandbox *sandbox, const char *folder, const char *options, GError **error)
{
    g_autofree char *script = g_strdup_printf("sim_c %s -n -w200 -i <names >report", options);
    const ProcessSpec spec = {.argv = (const char *[]){"sh", "-c", script, NULL}, .folder = folder};
    g_autoptr(Process) sim = process_start(sandbox, &spec, error);
    if (!sim)
        return NULL;
    const bool ran =
        process_wait(sim, -1, SIM_SECONDS) == PROCESS_EXITED && !process_exit_code(sim);
    g_autofree char *path = g_build_filename(folder, "report", NULL);
    FILE *report = ran ? fopen(path, "re") : NULL;
    g_autoptr(GString) output = process_take_output(sim);
    g_autofree char *complaint = plain_line(output->str);
    if (!report)
        refuse(error, "sim_c failed. %.300s", complaint);
    return report;
}

static bool save_in(const char *folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0644, error);
}

static void append_answer(GString *code, const Class *class, const Student *student,
                          const Task *task)
{
    g_auto(Answer) answer = answer_choose(student, task);
    for (unsigned i = 0; i < answer.files->len; i++) {
        const Candidate *file = answer.files->pdata[i];
        size_t size = 0;
        g_autofree char *bytes =
            file && !file->is_skeleton ? candidate_bytes(file, class, &size, NULL) : NULL;
        g_autofree char *text = bytes ? text_from_file(bytes, size) : NULL;
        if (text)
            g_string_append_printf(code, "%s\n", text);
    }
}

/* All the student's answers, or with no student all the skeletons, as one text. Comments go,
 * so that dropping lines never leaves half of one. */
static char *joined_code(const Class *class, const Student *student)
{
    g_autoptr(GString) code = g_string_new(NULL);
    for (unsigned i = 0; i < class->assignment->tasks->len; i++) {
        const Task *task = class->assignment->tasks->pdata[i];
        if (student)
            append_answer(code, class, student, task);
        for (unsigned k = 0; !student && k < task->files->len; k++)
            g_string_append_printf(code, "%s\n", ((TaskFile *)task->files->pdata[k])->skeleton);
    }
    return text_without_comments(code->str);
}

/* The lines that sim_c finds in the skeletons, even with other names, are left out. */
static char *own_code(const char *code, const GArray *given_ranges)
{
    g_auto(GStrv) lines = g_strsplit(code, "\n", -1);
    const int count = (int)g_strv_length(lines);
    for (unsigned i = 0; i < given_ranges->len; i += 2)
        for (int line = MAX(g_array_index(given_ranges, int, i), 1);
             line <= MIN(g_array_index(given_ranges, int, i + 1), count); line++)
            lines[line - 1][0] = '\0';
    GString *own = g_string_new(NULL);
    for (char **line = lines; *line; line++)
        if (*g_strstrip(*line))
            g_string_append_printf(own, "%s\n", *line);
    return g_string_free(own, FALSE);
}

static bool write_code(const Class *class, const char *folder, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned i = 0; i <= class->students->len; i++) {
        const Student *student = i < class->students->len ? class->students->pdata[i] : NULL;
        g_autofree char *bare = joined_code(class, student);
        g_autofree char *name = student ? g_strdup_printf("%u", i) : g_strdup("skeleton");
        g_string_append_printf(names, student ? "%s\n" : "/\n%s\n", name);
        if (!save_in(folder, name, bare, error))
            return false;
    }
    return save_in(folder, "names", names->str, error);
}

static bool remove_skeletons(const Class *class, Sandbox *sandbox, const char *folder,
                             GError **error)
{
    FILE *report = run_sim(sandbox, folder, "-S -r12", error);
    if (!report)
        return false;
    g_autoptr(GPtrArray) ranges = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (unsigned i = 0; i < class->students->len; i++)
        g_ptr_array_add(ranges, g_array_new(FALSE, FALSE, sizeof(int)));
    for (char line[512]; fgets(line, sizeof line, report);) {
        g_auto(GStrv) run = match_groups("^(\\d{1,9}): line (\\d+)-(\\d+)", line);
        if (run && (unsigned)atoi(run[1]) < ranges->len)
            g_array_append_vals(ranges->pdata[atoi(run[1])], (int[]){atoi(run[2]), atoi(run[3])},
                                2);
    }
    fclose(report);
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned i = 0; i < ranges->len; i++) {
        g_autofree char *bare = joined_code(class, class->students->pdata[i]);
        g_autofree char *own = own_code(bare, ranges->pdata[i]);
        g_autofree char *name = g_strdup_printf("%u", i);
        if (strlen(own) >= LEAST_OWN_CODE)
            g_string_append_printf(names, "%s\n", name);
        if (!save_in(folder, name, own, error))
            return false;
    }
    return save_in(folder, "names", g_string_append(names, "/dev/null\n")->str, error);
}

typedef struct {
    unsigned student, other;
    int tokens, percent;
} Pair;

static int by_students(const void *left, const void *right)
{
    const Pair *a = left, *b = right;
    return a->student != b->student ? (int)(a->student - b->student) : (int)(a->other - b->other);
}

static int closest_first(const void *left, const void *right)
{
    const int order = ((const Pair *)right)->percent - ((const Pair *)left)->percent;
    return order ? order : by_students(left, right);
}

/* sim_c gives each passage its longest match in anyone else's code. Its own percentages would
 * compare every pair of students, which takes a minute for 300. */
static GArray *read_passages(FILE *report, int *sizes, unsigned count)
{
    GArray *passages = g_array_new(FALSE, FALSE, sizeof(Pair));
    for (char line[512]; fgets(line, sizeof line, report);) {
        g_auto(GStrv) file = match_groups("^File (\\d{1,9}): (\\d+) tokens", line);
        g_auto(GStrv) run =
            match_groups("^(\\d{1,9}): line.*\\|(\\d{1,9}): line.*\\[(\\d+)\\]", line);
        if (file && (unsigned)atoi(file[1]) < count)
            sizes[atoi(file[1])] = atoi(file[2]);
        const Pair passage = run ? (Pair){atoi(run[1]), atoi(run[2]), atoi(run[3]), 0} : (Pair){0};
        if (run && passage.student < count && passage.other < count)
            g_array_append_val(passages, passage);
    }
    g_array_sort(passages, by_students);
    return passages;
}

static void list_pairs(GString *csv, const Class *class, FILE *report)
{
    g_autofree int *sizes = g_new0(int, class->students->len);
    g_autoptr(GArray) passages = read_passages(report, sizes, class->students->len);
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    for (unsigned i = 0; i < passages->len;) {
        Pair pair = g_array_index(passages, Pair, i++);
        while (i < passages->len && by_students(&pair, &g_array_index(passages, Pair, i)) == 0)
            pair.tokens += g_array_index(passages, Pair, i++).tokens;
        pair.percent = MIN(100, 100 * pair.tokens / MAX(sizes[pair.student], 1));
        if (pair.percent >= LEAST_PERCENT)
            g_array_append_val(pairs, pair);
    }
    g_array_sort(pairs, closest_first);
    for (unsigned i = 0; i < pairs->len; i++) {
        const Pair *pair = &g_array_index(pairs, Pair, i);
        csv_append(csv, ((Student *)class->students->pdata[pair->student])->id);
        csv_append(csv, ((Student *)class->students->pdata[pair->other])->id);
        g_string_append_printf(csv, ",%d\n", pair->percent);
    }
}

bool similarity_report(const Class *class, const Records *records, Sandbox *sandbox, GError **error)
{
    g_autofree char *folder = sandbox_new_folder(sandbox, error);
    if (!folder || !write_code(class, folder, error) ||
        !remove_skeletons(class, sandbox, folder, error))
        return false;
    FILE *report = run_sim(sandbox, folder, "-a -s", error);
    if (!report)
        return false;
    g_autoptr(GString) csv = g_string_new("student,resembles,percent_of_own_code\n");
    list_pairs(csv, class, report);
    fclose(report);
    g_autofree char *path = g_build_filename(records->folder, "similarity.csv", NULL);
    return save_file(path, csv->str, -1, error);
}
