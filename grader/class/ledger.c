#include "ledger.h"

#include "files.h"
#include "records.h"

#include <string.h>

GArray *ledger_offers(Ledger *ledger, const char *student)
{
    GArray *offers = g_hash_table_lookup(ledger->offered, student);
    if (!offers) {
        offers = g_array_new(FALSE, FALSE, sizeof(double));
        g_hash_table_insert(ledger->offered, g_strdup(student), offers);
    }
    return offers;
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
            g_array_append_vals(ledger_offers(ledger, student), &(double){json_number_value(share)},
                                1);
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
    if (recovery->has_upload && has_mark(result))
        g_array_append_vals(ledger_offers(ledger, json_text(result, "student")),
                            &(double){share_of(result)}, 1);
}

Ledger *ledger_load(const char *folder)
{
    Ledger *ledger = g_new0(Ledger, 1);
    ledger->offered =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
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
    g_autoptr(json_t) json =
        json_pack("{si ss ss ss* so}", "format", RECORDS_FORMAT, "title", ledger->title,
                  "exercises", ledger->exercises, "column", ledger->column, "offered", offered);
    g_autofree char *path = g_build_filename(folder, "ledger.json", NULL);
    return save_json(path, json, error);
}

/* A column of Canvas's may be renamed, but keeps the number at its end. */
static bool is_same_column(const char *one, const char *other)
{
    const char *number = strrchr(one, '('), *other_number = strrchr(other, '(');
    return number && other_number ? g_str_equal(number, other_number) : number == other_number;
}

void ledger_assign(Ledger *ledger, const Assignment *assignment, const char *column)
{
    g_free(ledger->exercises);
    ledger->exercises = assignment_ids(assignment);
    if (!ledger->title || !g_str_equal(assignment->title, UNTITLED)) {
        g_free(ledger->title);
        ledger->title = g_strdup(assignment->title);
    }
    if (!column)
        return;
    if (ledger->column && !is_same_column(ledger->column, column))
        g_hash_table_remove_all(ledger->offered);
    g_free(ledger->column);
    ledger->column = g_strdup(column);
}

void ledger_free(Ledger *ledger)
{
    if (!ledger)
        return;
    g_hash_table_unref(ledger->offered);
    g_free(ledger->title);
    g_free(ledger->exercises);
    g_free(ledger->column);
    g_free(ledger);
}
