#include "marks.h"

#include "pattern.h"
#include "words.h"

#include <math.h>

enum { SECONDS_PER_DAY = 86400 };

char *mark_text(const json_t *object, const char *key)
{
    const json_t *number = json_object_get(object, key);
    return json_is_number(number) ? points_text(json_number_value(number)) : g_strdup("");
}

static void append_remark(GString *text, const json_t *remark)
{
    g_autofree char *file = g_path_get_basename(json_text(remark, "file"));
    if (json_whole(remark, "line"))
        g_string_append_printf(text, "%s:%d: ", file, (int)json_whole(remark, "line"));
    g_string_append(text, json_text(remark, "message"));
}

char *finding_text(const json_t *finding)
{
    GString *text = g_string_new(NULL);
    append_remark(text, finding);
    if (json_object_get(finding, "related"))
        append_remark(g_string_append_c(text, '\n'), json_object_get(finding, "related"));
    const char *const more[] = {json_text(finding, "detail"), json_text(finding, "advice")};
    for (size_t i = 0; i < G_N_ELEMENTS(more); i++)
        if (*more[i])
            g_string_append_printf(text, g_str_has_suffix(text->str, "\n") ? "\n%s" : "\n\n%s",
                                   more[i]);
    return g_string_free(text, FALSE);
}

char *exercise_text(const json_t *exercise)
{
    g_autoptr(GString) text = g_string_new(json_text(exercise, "reason"));
    const json_t *finding;
    size_t i;
    json_array_foreach (json_object_get(exercise, "findings"), i, finding) {
        g_autofree char *own = finding_text(finding);
        g_string_append_printf(text, text->len ? "\n\n%s" : "%s", own);
    }
    return plain_text(text->str);
}

static json_t *verdict_for(const Student *student, const Answer *answer, const Task *task,
                           const Assignment *assignment, const Records *records)
{
    static const char *const statuses[] = {[ANSWER_FOUND] = "error",
                                           [ANSWER_MISSING] = "missing",
                                           [ANSWER_AMBIGUOUS] = "ambiguous",
                                           [ANSWER_REFUSED] = "refused"};
    const bool found = answer->state == ANSWER_FOUND;
    g_autofree char *path = verdict_path(records, assignment, student, task);
    json_t *verdict = found ? verdict_load(path) : NULL;
    if (!verdict)
        verdict = json_pack("{ss si s[] ss}", "status", statuses[answer->state], "points", 0,
                            "findings", "reason", found ? "not graded yet" : "");
    if (answer->reason->len && !*json_text(verdict, "reason"))
        json_object_set_new(verdict, "reason", json_any_text(answer->reason->str));
    if (!matches("^(pass|fail|todo|incomplete|missing)$", json_text(verdict, "status")))
        json_object_set_new(verdict, "points", json_null());
    json_object_del(verdict, "simulator_optional");
    return verdict;
}

static json_t *exercise_result(const Student *student, const Task *task,
                               const Assignment *assignment, const Records *records)
{
    g_auto(Answer) answer = answer_choose(student, task);
    json_t *exercise = verdict_for(student, &answer, task, assignment, records);
    json_t *files = json_object();
    for (unsigned i = 0; answer.state == ANSWER_FOUND && i < task->files->len; i++) {
        const Candidate *given = answer.files->pdata[i];
        json_object_set_new(files, ((TaskFile *)task->files->pdata[i])->name,
                            given ? json_any_text(given->path) : json_null());
    }
    json_object_update_new(exercise,
                           json_pack("{ss ss ss sf sf so}", "id", task->id, "title", task->title,
                                     "folder", task->folder, "max_points", task->max_points,
                                     "weight", task->weight, "files", files));
    const double *override = g_hash_table_lookup(student->overrides, task->id);
    if (override)
        json_object_update_new(exercise,
                               json_pack("{sf sb}", "points", *override, "overridden", 1));
    return exercise;
}

/* Seconds past the student's own deadline, or NAN if nothing tells. */
static double seconds_late(const Student *student, const LatePolicy *policy)
{
    GDateTime *deadline = student->extension ? student->extension : policy->deadline;
    if (student->submitted && deadline)
        return (double)g_date_time_difference(student->submitted, deadline) / G_TIME_SPAN_SECOND;
    if (student->late_seconds == 0 || (student->extension && !policy->deadline))
        return NAN;
    const GTimeSpan granted =
        student->extension ? g_date_time_difference(deadline, policy->deadline) : 0;
    return student->late_seconds - (double)granted / G_TIME_SPAN_SECOND;
}

static int days_late(const Student *student, const LatePolicy *policy, json_t *notes)
{
    const double seconds = seconds_late(student, policy);
    if (student->lateness_waived || !student->has_submission)
        return 0;
    if (!isnan(seconds))
        return seconds > policy->grace_minutes * 60 ? (int)ceil(seconds / SECONDS_PER_DAY) : 0;
    if (student->flagged_late)
        json_array_append_new(
            notes,
            json_string(student->extension
                            ? "marked late with no time given, and taken to be within the extension"
                            : "marked late with no time given, and counted as one day"));
    return student->flagged_late && !student->extension;
}

static void append_all(json_t *list, const GPtrArray *texts, const char *prefix)
{
    for (unsigned i = 0; i < texts->len; i++)
        json_array_append_new(list, json_sprintf("%s%s", prefix, (char *)texts->pdata[i]));
}

/* Why there is no total, or why nothing was graded, or "". */
static char *reason_for(const Student *student, const json_t *exercises, const char **status)
{
    GString *reason = g_string_new(NULL);
    const json_t *exercise;
    size_t i, absent = 0;
    const char *previous = "";
    *status = "graded";
    json_array_foreach (exercises, i, exercise) {
        absent += has_status(exercise, "missing");
        if (json_is_number(json_object_get(exercise, "points")))
            continue;
        if (is_ungraded(exercise))
            *status = "error";
        else if (g_str_equal(*status, "graded"))
            *status = "held";
        if (!g_str_equal(previous, json_text(exercise, "reason")))
            g_string_append_printf(reason, "%s%s: %s", reason->len ? "; " : "",
                                   json_text(exercise, "id"), json_text(exercise, "reason"));
        previous = json_text(exercise, "reason");
    }
    if (absent == json_array_size(exercises)) {
        *status = "missing";
        g_string_assign(reason, student->has_submission ? "none of the expected files was found"
                                                        : "no submission");
        if (student->strays->len)
            g_string_append_printf(reason, ", but there is %s", (char *)student->strays->pdata[0]);
    }
    return g_string_free(reason, FALSE);
}

static double weighted_sum(const json_t *exercises)
{
    double sum = 0;
    const json_t *exercise;
    size_t i;
    json_array_foreach (exercises, i, exercise)
        sum += json_decimal(exercise, "points") * json_decimal(exercise, "weight");
    return sum;
}

json_t *marks_for(const Student *student, const Assignment *assignment, const Records *records)
{
    json_t *exercises = json_array(), *notes = json_array();
    for (unsigned i = 0; i < assignment->tasks->len; i++)
        json_array_append_new(
            exercises, exercise_result(student, assignment->tasks->pdata[i], assignment, records));
    append_all(notes, student->refusals, "");
    append_all(notes, student->notes, "");
    append_all(notes, student->strays, "not an expected name: ");

    const char *status;
    g_autofree char *reason = reason_for(student, exercises, &status);
    const LatePolicy *late = &assignment->late;
    const int days = days_late(student, late, notes);
    const double penalty = MIN(MIN(days * late->percent_per_day, late->most_percent), 100);
    const double earned = weighted_sum(exercises) / assignment_points(assignment);
    const double *override = g_hash_table_lookup(student->overrides, "");
    const double total =
        override ? *override : earned * full_marks(assignment) * (1 - penalty / 100);
    if (override || (g_str_equal(status, "missing") && g_hash_table_size(student->overrides)))
        status = "overridden";
    json_t *total_or_null =
        matches("^(error|held)$", status) ? json_null() : json_real(round(total * 100) / 100);
    return json_pack("{si ss ss ss ss ss so sf si sf so so}", "format", RECORDS_FORMAT,
                     "assignment", assignment->title, "student", student->id, "name", student->name,
                     "status", status, "reason", reason, "total", total_or_null, "max_total",
                     full_marks(assignment), "days_late", days, "late_percent", penalty, "notes",
                     notes, "exercises", exercises);
}
