#include "grader/classroom/output/exports.h"

#include "grader/classroom/grading/marks.h"
#include "grader/classroom/output/markup.h"
#include "grader/classroom/support/sheet.h"
#include "grader/classroom/support/words.h"

#include <string.h>

void grades_header(GString *out, const Assignment *assignment)
{
    g_autofree char *ids = assignment_ids(assignment);
    g_string_append_printf(out,
                           "student,name,total,max_total,status,%s,days_late,late_percent,"
                           "reason,notes\n",
                           ids);
}

static void add_mark(GString *out, const json_t *object, const char *key)
{
    g_autofree char *text = mark_text(object, key);
    csv_append(out, text);
}

void grades_row(GString *out, const json_t *result)
{
    csv_append(out, json_text(result, "student"));
    csv_append(out, json_text(result, "name"));
    add_mark(out, result, "total");
    add_mark(out, result, "max_total");
    csv_append(out, json_text(result, "status"));
    const json_t *item;
    size_t i;
    json_array_foreach (json_object_get(result, "exercises"), i, item)
        add_mark(out, item, "points");
    add_mark(out, result, "days_late");
    add_mark(out, result, "late_percent");
    csv_append(out, json_text(result, "reason"));
    g_autoptr(GString) notes = g_string_new(NULL);
    if (*json_text(result, "team"))
        g_string_printf(notes, "team: %s", json_text(result, "team"));
    const char *const lists[] = {"notes", "private_notes"};
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++)
        json_array_foreach (json_object_get(result, lists[list]), i, item)
            g_string_append_printf(notes, notes->len ? "; %s" : "%s", json_string_value(item));
    csv_append(out, notes->str);
    g_string_append_c(out, '\n');
}

typedef enum { PASSED, FAILED, NOT_GRADED, OUTCOME_COUNT } Outcome;

static Outcome outcome_of(const json_t *exercise)
{
    if (!json_is_number(json_object_get(exercise, "points")))
        return NOT_GRADED;
    return json_decimal(exercise, "points") >= json_decimal(exercise, "max_points") ? PASSED
                                                                                    : FAILED;
}

void junit_suite(GString *out, const json_t *result)
{
    g_autoptr(GString) cases = g_string_new(NULL);
    int counts[OUTCOME_COUNT] = {0};
    const json_t *exercise;
    size_t i;
    json_array_foreach (json_object_get(result, "exercises"), i, exercise) {
        const Outcome outcome = outcome_of(exercise);
        counts[outcome]++;
        g_autofree char *points = mark_text(exercise, "points"), *text = exercise_text(exercise);
        markup(cases,
               "<testcase classname=\"%s\" name=\"%s %s\"><properties><property name=\"points\" "
               "value=\"%s\"/><property name=\"max_points\" value=\"%g\"/></properties>",
               json_text(result, "student"), json_text(exercise, "id"),
               json_text(exercise, "title"), points, json_decimal(exercise, "max_points"));
        const char *element = outcome == FAILED ? "failure" : "error";
        if (outcome != PASSED)
            markup(cases, "<%s message=\"%s\">%s</%s>", element, json_text(exercise, "status"),
                   text, element);
        markup(cases, "</testcase>\n");
    }
    markup(out, "<testsuite name=\"%s\" tests=\"%zu\" failures=\"%d\" errors=\"%d\">\n",
           json_text(result, "student"), i, counts[FAILED], counts[NOT_GRADED]);
    g_string_append_printf(out, "%s</testsuite>\n", cases->str);
}

void tap_lines(GString *out, const json_t *result, unsigned done)
{
    g_autofree char *line = plain_line(json_text(result, "student"));
    g_autoptr(GString) student = g_string_new(line);
    g_string_replace(student, "\\", "\\\\", 0);
    g_string_replace(student, "#", "\\#", 0);
    const json_t *exercise;
    size_t i;
    json_array_foreach (json_object_get(result, "exercises"), i, exercise) {
        const bool passed = outcome_of(exercise) == PASSED;
        g_string_append_printf(out, "%s %zu - %s %s\n", passed ? "ok" : "not ok", done + i + 1,
                               student->str, json_text(exercise, "id"));
        if (passed)
            continue;
        /* A JSON string is a YAML string too, and stays on one line. */
        g_autofree char *text = exercise_text(exercise), *points = mark_text(exercise, "points");
        g_autoptr(json_t) message = json_string(text);
        g_autofree char *quoted = json_dumps(message, JSON_ENCODE_ANY);
        g_string_append_printf(out, "  ---\n  status: %s\n  points: %s\n  message: %s\n  ...\n",
                               json_text(exercise, "status"), *points ? points : "~", quoted);
    }
}

static double hosted_points(const json_t *result, const json_t *exercise, const char *key)
{
    double sum = 0;
    const json_t *each;
    size_t i;
    json_array_foreach (json_object_get(result, "exercises"), i, each)
        sum += json_decimal(each, "max_points") * json_decimal(each, "weight");
    return json_decimal(exercise, key) * json_decimal(exercise, "weight") *
           json_decimal(result, "max_total") / sum;
}

static void append_json(GString *out, json_t *value)
{
    g_autofree char *text = json_dumps(value, JSON_REAL_PRECISION(6));
    g_string_append_printf(out, "%s\n", text);
    json_decref(value);
}

/* Only doubt about the files is the student's to settle, by handing in again. */
static bool is_unscorable(const json_t *result)
{
    const json_t *exercise;
    size_t i;
    json_array_foreach (json_object_get(result, "exercises"), i, exercise)
        if (outcome_of(exercise) == NOT_GRADED && !has_status(exercise, "ambiguous") &&
            !has_status(exercise, "refused"))
            return true;
    return false;
}

void gradescope_results(GString *out, const json_t *result)
{
    /* With neither a score nor tests, Gradescope reports a failed autograder, not a zero. */
    if (is_unscorable(result)) {
        append_json(out, json_pack("{ss ss+}", "output_format", "text", "output",
                                   "The grader failed. ", json_text(result, "reason")));
        return;
    }
    json_t *tests = json_array();
    const json_t *exercise;
    size_t i;
    json_array_foreach (json_object_get(result, "exercises"), i, exercise) {
        g_autofree char *text = exercise_text(exercise);
        json_array_append_new(
            tests, json_pack("{ss ss sf sf ss ss}", "number", json_text(exercise, "id"), "name",
                             json_text(exercise, "title"), "score",
                             hosted_points(result, exercise, "points"), "max_score",
                             hosted_points(result, exercise, "max_points"), "status",
                             outcome_of(exercise) == PASSED ? "passed" : "failed", "output", text));
    }
    append_json(out,
                json_pack("{ss ss ss ss ss so}", "output", json_text(result, "reason"),
                          "output_format", "text", "test_output_format", "text", "test_name_format",
                          "text", "stdout_visibility", "hidden", "tests", tests));
}

void autolab_output(GString *out, const json_t *result)
{
    json_t *scores = json_object();
    const json_t *exercise;
    size_t i;
    json_array_foreach (json_object_get(result, "exercises"), i, exercise) {
        g_autofree char *text = exercise_text(exercise);
        g_string_append_printf(out, "== %s %s: %s\n%s\n\n", json_text(exercise, "id"),
                               json_text(exercise, "title"), json_text(exercise, "status"), text);
        json_object_set_new(scores, json_text(exercise, "id"),
                            json_real(hosted_points(result, exercise, "points")));
    }
    /* Autolab reads the last line, which must never be a student's. */
    if (is_unscorable(result)) {
        g_string_append(out, "The grader failed, so there is no score. Tell your instructor.\n");
        json_decref(scores);
    } else {
        append_json(out, json_pack("{so}", "scores", scores));
    }
}
