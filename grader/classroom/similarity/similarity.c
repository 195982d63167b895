#include "grader/classroom/similarity/similarity.h"

#include "grader/classroom/output/output.h"
#include "grader/classroom/support/sheet.h"
#include "grader/course/submission.h"

#include <stdio.h>
#include <string.h>

enum { LEAST_PERCENT = 30, GROUP_PERCENT = 90 };
/* With fewer bytes than this to write, an honest answer may differ from the solution only in names.
 */
enum { LEAST_TELLING_BYTES = 600 };

/* A student, a team or the public solution. */
typedef struct {
    const char *name;
    const char *copied; /* the exercises for which it has the public solution */
    Likeness like;      /* its closest other entry */
    unsigned leader;    /* an entry of the same group, or itself */
    unsigned size;      /* of the group that it leads, in students and teams */
    unsigned group;     /* that group's number in the report, or 0 */
} Entry;

typedef struct {
    GArray *entries; /* the public solution is the first */
    Texts texts;
    GHashTable *shapes; /* to the first entry that has each, plus one */
    bool *is_compared;  /* it has code, and no earlier entry has the same */
} Comparison;

static Entry *entry_at(const Comparison *comparison, unsigned number)
{
    return &g_array_index(comparison->entries, Entry, number);
}

/* A digest that no change of names, comments or layout alters. */
static char *shape_of(const char *source)
{
    static const char letters[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_";
    g_autofree char *code = text_without_comments(source);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) shape = g_string_new(NULL);
    for (const char *at = code; *at;) {
        const size_t length = MAX(strspn(at, letters), 1);
        if (g_ascii_isalpha(*at) || *at == '_') {
            char *name = g_strndup(at, length);
            void *number = GUINT_TO_POINTER(g_hash_table_size(names));
            g_hash_table_lookup_extended(names, name, NULL, &number);
            g_hash_table_insert(names, name, number);
            g_string_append_printf(shape, "<%u>", GPOINTER_TO_UINT(number));
        } else if (!g_ascii_isspace(*at)) {
            g_string_append_len(shape, at, (gssize)length);
        }
        at += length;
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, shape->str, -1);
}

static bool has_same_shape(const char *one, const char *other)
{
    g_autofree char *first = shape_of(one), *second = shape_of(other);
    return g_str_equal(first, second);
}

static bool is_public_solution(const char *text, const TaskFile *file)
{
    if (strlen(file->solution) < strlen(file->skeleton) + LEAST_TELLING_BYTES)
        return code_is_same(text, file->solution);
    return has_same_shape(text, file->solution);
}

/* Adds the task to `copied`, or just one of its files where the other is the student's own. */
static void append_answer(GString *code, GString *copied, const Class *class, const HandIn *hand_in,
                          const Task *task)
{
    g_auto(Answer) answer = answer_choose(hand_in, task);
    unsigned copies = 0;
    const char *name = NULL;
    for (unsigned i = 0; i < answer.files->len; i++) {
        const Candidate *file = answer.files->pdata[i];
        size_t size = 0;
        g_autofree char *bytes =
            file && !file->is_skeleton ? candidate_bytes(file, class, &size, NULL) : NULL;
        g_autofree char *text = bytes ? text_from_file(bytes, size) : NULL;
        const TaskFile *original = task->files->pdata[i];
        if (!text || has_same_shape(text, original->skeleton))
            continue;
        g_string_append_printf(code, "%s\n", text);
        if (is_public_solution(text, original)) {
            copies++;
            name = file->name;
        }
    }
    if (copies)
        g_string_append_printf(copied, copied->len ? ", %s" : "%s", task->id);
    if (copies && copies < task->files->len)
        g_string_append_printf(copied, " (%s)", name);
}

/* Comments go, so that dropping lines never leaves half of one. */
static char *course_code(const Assignment *assignment, bool solutions)
{
    g_autoptr(GString) code = g_string_new(NULL);
    for (unsigned i = 0; i < assignment->tasks->len; i++) {
        const GPtrArray *files = ((Task *)assignment->tasks->pdata[i])->files;
        PTR_EACH (const TaskFile, file, files)
            g_string_append_printf(code, "%s\n", solutions ? file->solution : file->skeleton);
    }
    return text_without_comments(code->str);
}

/* Identical code is grouped here, however short it is and however many have it. */
static bool add_entry(Comparison *comparison, const char *name, const char *source,
                      const char *copied, GError **error)
{
    const unsigned number = comparison->texts.count++;
    g_autofree char *shape = shape_of(source), *code = text_without_comments(source);
    const int twin = GPOINTER_TO_INT(g_hash_table_lookup(comparison->shapes, shape)) - 1;
    const Entry entry = {name,
                         g_intern_string(copied),
                         {twin, twin < 0 ? 0 : 100},
                         twin < 0 ? number : (unsigned)twin,
                         0,
                         0};
    g_array_append_val(comparison->entries, entry);
    comparison->is_compared[number] = twin < 0;
    if (twin >= 0) {
        if (entry_at(comparison, twin)->like.other < 0)
            entry_at(comparison, twin)->like = (Likeness){(int)number, 100};
        return true;
    }
    g_hash_table_insert(comparison->shapes, g_steal_pointer(&shape), GUINT_TO_POINTER(number + 1));
    return texts_save(&comparison->texts, number, code, error);
}

static bool add_entries(Comparison *comparison, const Class *class, GError **error)
{
    g_autofree char *solutions = course_code(class->assignment, true);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    bool added = add_entry(comparison, "(the public solution)", solutions, "", error);
    for (unsigned i = 0; added && i < class->students->len; i++) {
        const Student *student = class->students->pdata[i];
        if (!g_hash_table_add(seen, student->hand_in))
            continue;
        g_autoptr(GString) code = g_string_new(NULL), copied = g_string_new(NULL);
        for (unsigned k = 0; k < class->assignment->tasks->len; k++)
            append_answer(code, copied, class, student->hand_in,
                          class->assignment->tasks->pdata[k]);
        const char *name = student->hand_in->team ? student->hand_in->team : student->id;
        added = !code->len || add_entry(comparison, name, code->str, copied->str, error);
    }
    return added;
}

static unsigned leader_of(const Comparison *comparison, unsigned number)
{
    while (entry_at(comparison, number)->leader != number)
        number = entry_at(comparison, number)->leader;
    return number;
}

/* Each entry finds only its closest other, so groups' leaders are compared until none joins
 * another. */
static bool form_groups(Comparison *comparison, GError **error)
{
    for (bool has_joined = true; has_joined;) {
        g_autofree Likeness *found =
            texts_compare(&comparison->texts, comparison->is_compared, error);
        if (!found)
            return false;
        has_joined = false;
        for (unsigned i = 0; i < comparison->entries->len; i++) {
            Entry *entry = entry_at(comparison, i);
            if (found[i].percent > entry->like.percent)
                entry->like = found[i];
            if (found[i].percent < GROUP_PERCENT || leader_of(comparison, found[i].other) == i)
                continue;
            entry->leader = leader_of(comparison, found[i].other);
            comparison->is_compared[i] = false;
            has_joined = true;
        }
    }
    return true;
}

/* The largest group first, and within one, or among those in none, the closest first. */
static int in_report_order(const void *left, const void *right, void *data)
{
    const unsigned numbers[] = {*(const unsigned *)left, *(const unsigned *)right};
    const Entry *a = entry_at(data, numbers[0]), *b = entry_at(data, numbers[1]);
    const unsigned leaders[] = {leader_of(data, numbers[0]), leader_of(data, numbers[1])};
    const int sizes[] = {(int)entry_at(data, leaders[0])->size,
                         (int)entry_at(data, leaders[1])->size};
    return sizes[0] != sizes[1]                       ? sizes[1] - sizes[0]
           : sizes[0] > 1 && leaders[0] != leaders[1] ? (int)leaders[0] - (int)leaders[1]
                                                      : b->like.percent - a->like.percent;
}

static GString *list_entries(Comparison *comparison)
{
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(unsigned));
    for (unsigned i = 1; i < comparison->entries->len; i++) {
        const Entry *entry = entry_at(comparison, i);
        entry_at(comparison, leader_of(comparison, i))->size++;
        if (entry->like.percent >= LEAST_PERCENT || *entry->copied)
            g_array_append_val(order, i);
    }
    g_array_sort_with_data(order, in_report_order, comparison);
    GString *csv =
        g_string_new("student,resembles,percent_of_own_code,group,group_size,public_solution\n");
    unsigned groups = 0, grouped = 0, copiers = 0;
    for (unsigned i = 0; i < order->len; i++) {
        const Entry *entry = entry_at(comparison, g_array_index(order, unsigned, i));
        Entry *leader =
            entry_at(comparison, leader_of(comparison, g_array_index(order, unsigned, i)));
        if (leader->size > 1 && !leader->group)
            leader->group = ++groups;
        grouped += leader->size > 1;
        copiers += *entry->copied != '\0';
        csv_append(csv, entry->name);
        csv_append(csv, entry->like.other < 0 ? "" : entry_at(comparison, entry->like.other)->name);
        g_string_append_printf(csv, ",%d", entry->like.percent);
        if (leader->group)
            g_string_append_printf(csv, ",%u,%u", leader->group, leader->size);
        else
            g_string_append(csv, ",,");
        csv_append(csv, entry->copied);
        g_string_append_c(csv, '\n');
    }
    printf("\nGroups with much the same code: %u, of %u submissions in all.\n"
           "Submissions with a public solution: %u.\n",
           groups, grouped, copiers);
    return csv;
}

bool similarity_report(const Class *class, const Records *records, Sandbox *sandbox, GError **error)
{
    g_autofree char *folder = sandbox_new_folder(sandbox, error);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_autoptr(GHashTable) shapes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree bool *is_compared = g_new0(bool, class->students->len + 1);
    Comparison comparison = {entries, {sandbox, folder, 0}, shapes, is_compared};
    g_autofree char *skeletons = course_code(class->assignment, false);
    return folder && add_entries(&comparison, class, error) &&
           texts_subtract(&comparison.texts, is_compared, skeletons, error) &&
           form_groups(&comparison, error) &&
           output_save(records, "similarity.csv", list_entries(&comparison), error);
}
