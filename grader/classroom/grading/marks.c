#include "grader/classroom/grading/marks.h"

#include "grader/classroom/support/pattern.h"
#include "grader/classroom/support/words.h"
#include "grader/course/given.h"

#include <math.h>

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
    /* Another file cannot do better than full marks. */
    if (found && answer->alternative && json_is_number(json_object_get(verdict, "points")) &&
        !has_status(verdict, "pass")) {
        g_autofree char *other = plain_line(answer->alternative->path);
        g_autofree char *reason =
            g_strdup_printf("what was graded earns %g, but the answer may be in %s",
                            json_decimal(verdict, "points"), other);
        verdict_withhold(verdict, reason);
        json_object_set_new(verdict, "status", json_string(statuses[ANSWER_AMBIGUOUS]));
    }
    json_object_del(verdict, "simulator_optional");
    /* A host program can print the reference kernel that it is given. */
    json_object_del(verdict, "printed");
    return verdict;
}

static json_t *exercise_result(const Student *student, const Task *task,
                               const Assignment *assignment, const Records *records)
{
    g_auto(Answer) answer = answer_choose(student->hand_in, task);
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

static void append_all(json_t *list, const GPtrArray *texts)
{
    for (unsigned i = 0; i < texts->len; i++)
        json_array_append_new(list, json_any_text(texts->pdata[i]));
}

GPtrArray *notes_on_files(const HandIn *hand_in)
{
    GPtrArray *notes = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < hand_in->refusals->len; i++)
        add_note(notes, "%s", (char *)hand_in->refusals->pdata[i]);
    for (unsigned i = 0; i < hand_in->notes->len; i++)
        add_note(notes, "%s", (char *)hand_in->notes->pdata[i]);
    for (unsigned i = 0; i < hand_in->candidates->len; i++) {
        const Candidate *file = hand_in->candidates->pdata[i];
        if (file->role == ROLE_GIVEN && !file->is_skeleton)
            add_note(notes, EDIT_NOT_USED, file->path);
        else if (file->role == ROLE_STRAY)
            add_note(notes, "not an expected name: %s", file->path);
        else if (file->role == ROLE_RENAMED && !file->is_skeleton && !file->is_backup)
            add_note(notes, "%s defines what %s should", file->path, file->name);
    }
    return notes;
}

/* Why there is no total, or why nothing was graded, or "". */
static GString *reason_for(const Student *student, const json_t *exercises, const char **status)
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
    }
    return reason;
}

static void hold(const char *doubt, GString *reason, const char **status)
{
    if (g_str_equal(*status, "missing"))
        g_string_truncate(reason, 0);
    g_string_append_printf(reason, reason->len ? "; %s" : "%s", doubt);
    *status = g_str_equal(*status, "error") ? "error" : "held";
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
    json_t *exercises = json_array(), *notes = json_array(), *private_notes = json_array();
    for (unsigned i = 0; i < assignment->tasks->len; i++)
        json_array_append_new(
            exercises, exercise_result(student, assignment->tasks->pdata[i], assignment, records));
    g_autoptr(GPtrArray) on_files = notes_on_files(student->hand_in);
    append_all(notes, on_files);
    append_all(private_notes, student->private_notes);
    const Lateness late =
        student->has_submission ? lateness_of(&student->timing, &assignment->late) : (Lateness){0};
    if (late.note)
        json_array_append_new(notes, json_string(late.note));

    const char *status;
    g_autoptr(GString) reason = reason_for(student, exercises, &status);
    const double earned = weighted_sum(exercises) / assignment_points(assignment);
    const double *override = g_hash_table_lookup(student->overrides, "");
    const unsigned overrides = g_hash_table_size(student->overrides);
    if (override || (g_str_equal(status, "missing") && overrides))
        status = "overridden";
    if (!override && student->doubt &&
        (student->has_submission || overrides < assignment->tasks->len))
        hold(student->doubt, reason, &status);
    if (!override && late.doubt && earned > 0)
        hold(late.doubt, reason, &status);
    const double total =
        override ? *override : earned * full_marks(assignment) * (1 - late.percent / 100);
    const bool is_withheld = matches("^(error|held)$", status);
    const char *team = student->hand_in->team;
    return json_pack(
        "{si ss ss ss ss* ss* ss ss so sf so so so so so}", "format", RECORDS_FORMAT, "assignment",
        assignment->title, "student", student->id, "name", student->name, "team", team, "hand_in",
        team ? student->hand_in->id : NULL, "status", status, "reason", reason->str, "total",
        is_withheld ? json_null() : json_real(round(total * 100) / 100), "max_total",
        full_marks(assignment), "days_late", late.doubt ? json_null() : json_integer(late.days),
        "late_percent", late.doubt ? json_null() : json_real(late.percent), "notes", notes,
        "private_notes", private_notes, "exercises", exercises);
}

void marks_make_public(json_t *result)
{
    /* What went wrong with the machine may quote the reference solution. */
    static const char fault[] = "the grader could not check this, through no fault of yours";
    json_object_del(result, "private_notes");
    json_t *exercise;
    size_t i;
    json_array_foreach (json_object_get(result, "exercises"), i, exercise) {
        if (!is_ungraded(exercise))
            continue;
        json_object_update_new(exercise, json_pack("{ss s[]}", "reason", fault, "notes"));
        json_object_set_new(result, "reason", json_string(fault));
    }
}
