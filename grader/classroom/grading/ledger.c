#include "grader/classroom/grading/ledger.h"

#include "grader/classroom/grading/records.h"
#include "grader/classroom/support/files.h"
#include "grader/classroom/support/pattern.h"

#include <string.h>

void seen_clear(Seen *seen)
{
    g_clear_pointer(&seen->work, g_free);
    g_clear_pointer(&seen->decisions, g_free);
}

static void seen_free(void *seen)
{
    seen_clear(seen);
    g_free(seen);
}

/* What was filed under the student's id, before the number was known, stays there. */
static const char *key_for(GHashTable *table, const Student *student)
{
    return *student->lms_id && !g_hash_table_contains(table, student->id) ? student->lms_id
                                                                          : student->id;
}

static GArray *offers_under(Ledger *ledger, const char *key)
{
    GArray *offers = g_hash_table_lookup(ledger->offered, key);
    if (!offers) {
        offers = g_array_new(FALSE, FALSE, sizeof(double));
        g_hash_table_insert(ledger->offered, g_strdup(key), offers);
    }
    return offers;
}

GArray *ledger_offers(Ledger *ledger, const Student *student)
{
    return offers_under(ledger, key_for(ledger->offered, student));
}

Seen *ledger_seen(Ledger *ledger, const Student *student)
{
    const char *key = key_for(ledger->seen, student);
    if (!g_hash_table_contains(ledger->seen, key))
        g_hash_table_insert(ledger->seen, g_strdup(key), g_new0(Seen, 1));
    return g_hash_table_lookup(ledger->seen, key);
}

static void decode(Ledger *ledger, const json_t *json)
{
    ledger->title = g_strdup(json_string_value(json_object_get(json, "title")));
    ledger->exercises = g_strdup(json_string_value(json_object_get(json, "exercises")));
    ledger->column = g_strdup(json_string_value(json_object_get(json, "column")));
    const char *student;
    const json_t *shares, *share;
    size_t i;
    json_object_foreach (json_object_get(json, "offered"), student, shares)
        json_array_foreach (shares, i, share)
            g_array_append_vals(offers_under(ledger, student), &(double){json_number_value(share)},
                                1);
    const json_t *pair;
    json_object_foreach (json_object_get(json, "seen"), student, pair) {
        const Seen seen = {g_strdup(json_text(pair, "work")),
                           g_strdup(json_text(pair, "decisions"))};
        g_hash_table_insert(ledger->seen, g_strdup(student), g_memdup2(&seen, sizeof seen));
    }
}

typedef struct {
    Ledger *ledger;
    bool has_upload;
} Recovery;

static void recover_from(const json_t *result, const char *folder G_GNUC_UNUSED, void *data)
{
    const Recovery *recovery = data;
    Ledger *ledger = recovery->ledger;
    if (!ledger->exercises) {
        GString *ids = g_string_new(NULL);
        const json_t *exercise;
        size_t i;
        json_array_foreach (json_object_get(result, "exercises"), i, exercise)
            g_string_append_printf(ids, i ? ",%s" : "%s", json_text(exercise, "id"));
        ledger->exercises = g_string_free(ids, FALSE);
        ledger->title = g_strdup(json_text(result, "assignment"));
    }
    g_autofree char *key = replace_matches("^.*_(?=\\d+$)", json_text(result, "student"), "");
    if (recovery->has_upload && has_mark(result))
        g_array_append_vals(offers_under(ledger, key), &(double){share_of(result)}, 1);
}

Ledger *ledger_load(const char *folder)
{
    Ledger *ledger = g_new0(Ledger, 1);
    ledger->offered =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    ledger->seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, seen_free);
    if (!folder)
        return ledger;
    g_autofree char *path = g_build_filename(folder, "ledger.json", NULL);
    g_autofree char *upload = g_build_filename(folder, "gradebook.csv", NULL);
    g_autoptr(json_t) json = load_json(path);
    if (json)
        decode(ledger, json);
    else
        records_each_result(folder, recover_from,
                            &(Recovery){ledger, g_file_test(upload, G_FILE_TEST_EXISTS)});
    return ledger;
}

bool ledger_save(const Ledger *ledger, const char *folder, GError **error)
{
    json_t *offered = json_object();
    GHashTableIter each;
    g_hash_table_iter_init(&each, ledger->offered);
    for (void *student, *offers; g_hash_table_iter_next(&each, &student, &offers);) {
        json_t *shares = json_array();
        for (unsigned i = 0; i < ((GArray *)offers)->len; i++)
            json_array_append_new(shares, json_real(g_array_index((GArray *)offers, double, i)));
        json_object_set_new(offered, student, shares);
    }
    json_t *seen = json_object();
    g_hash_table_iter_init(&each, ledger->seen);
    for (void *student, *pair; g_hash_table_iter_next(&each, &student, &pair);)
        json_object_set_new(seen, student,
                            json_pack("{ss ss}", "work", ((Seen *)pair)->work, "decisions",
                                      ((Seen *)pair)->decisions));
    g_autoptr(json_t) json = json_pack("{si ss ss ss* so so}", "format", RECORDS_FORMAT, "title",
                                       ledger->title, "exercises", ledger->exercises, "column",
                                       ledger->column, "offered", offered, "seen", seen);
    g_autofree char *path = g_build_filename(folder, "ledger.json", NULL);
    return save_json(path, json, error);
}

/* A column of Canvas's may be renamed, but keeps the number at its end. */
bool ledger_has_other_column(const Ledger *ledger, const char *column)
{
    return ledger->column && column &&
           g_strcmp0(strrchr(ledger->column, '('), strrchr(column, '(')) != 0;
}

void ledger_assign(Ledger *ledger, const Assignment *assignment, const char *column)
{
    g_autofree char *before = g_steal_pointer(&ledger->exercises);
    ledger->exercises = assignment_ids(assignment);
    if (g_strcmp0(before, ledger->exercises) != 0)
        g_hash_table_remove_all(ledger->seen);
    if (!ledger->title || !g_str_equal(assignment->title, UNTITLED)) {
        g_free(ledger->title);
        ledger->title = g_strdup(assignment->title);
    }
    if (!column)
        return;
    if (ledger_has_other_column(ledger, column))
        g_hash_table_remove_all(ledger->offered);
    g_free(ledger->column);
    ledger->column = g_strdup(column);
}

void ledger_free(Ledger *ledger)
{
    if (!ledger)
        return;
    g_hash_table_unref(ledger->offered);
    g_hash_table_unref(ledger->seen);
    g_free(ledger->title);
    g_free(ledger->exercises);
    g_free(ledger->column);
    g_free(ledger);
}
