#include "reports.h"

#include "exports.h"
#include "feedback.h"
#include "files.h"
#include "marks.h"
#include "output.h"
#include "overview.h"
#include "refuse.h"

bool report_student(const Class *class, const Student *student, const Records *records,
                    GError **error)
{
    g_autofree char *exercises = student_path(records, student, "exercises");
    for (unsigned i = 0; i < class->assignment->tasks->len; i++) {
        const Task *task = class->assignment->tasks->pdata[i];
        g_auto(Answer) answer = answer_choose(student, task);
        if (answer.state == ANSWER_FOUND && !answer_save(&answer, task, class, exercises, error))
            return false;
    }
    g_autoptr(json_t) result = marks_for(student, class->assignment, records);
    g_autoptr(GString) page = feedback_page(result, exercises);
    g_autofree char *result_path = student_path(records, student, "result.json");
    g_autofree char *page_path = student_path(records, student, "feedback.html");
    return save_file(page_path, page->str, -1, error) && save_json(result_path, result, error);
}

static json_t *load_result(const Records *records, const Student *student, GError **error)
{
    g_autofree char *path = student_path(records, student, "result.json");
    json_t *result = load_json(path);
    if (!result)
        refuse(error, "cannot read %s.", path);
    return result;
}

static void count_student(Headcount *headcount, GHashTable *shares, Student *student,
                          const json_t *result)
{
    unsigned *count = has_status(result, "missing") ? &headcount->missing
                      : has_status(result, "held")  ? &headcount->held
                      : has_status(result, "error") ? &headcount->errors
                                                    : &headcount->marked;
    (*count)++;
    const double share = json_decimal(result, "total") / json_decimal(result, "max_total");
    if (count == &headcount->marked)
        g_hash_table_insert(shares, student, g_memdup2(&share, sizeof share));
}

static bool write_tables(const Class *class, const Records *records, Overview *overview,
                         GHashTable *shares, Headcount *headcount, GError **error)
{
    const unsigned tasks = class->assignment->tasks->len;
    Output grades = output_open(records, "grades.csv", "");
    Output junit = output_open(records, "junit.xml", JUNIT_START);
    Output tap = output_open(records, "results.tap", "TAP version 13\n");
    grades_header(grades.piece, class->assignment);
    g_string_append_printf(tap.piece, "1..%u\n", class->students->len * tasks);
    bool whole = true;
    for (unsigned i = 0; whole && i < class->students->len; i++) {
        Student *student = class->students->pdata[i];
        g_autoptr(json_t) result = load_result(records, student, error);
        g_autofree char *folder = student_folder_name(student);
        whole = result;
        grades_row(grades.piece, result);
        junit_suite(junit.piece, result);
        tap_lines(tap.piece, result, i * tasks);
        overview_add(overview, result, folder);
        count_student(headcount, shares, student, result);
        output_flush(&grades);
        output_flush(&junit);
        output_flush(&tap);
    }
    g_string_append(junit.piece, JUNIT_END);
    whole = output_close(&grades, whole, error);
    return output_close(&tap, output_close(&junit, whole, error), error);
}

bool report_class(const Class *class, const Records *records, const Gradebook *gradebook,
                  Headcount *headcount, GError **error)
{
    g_autoptr(Overview) overview = overview_new(class->assignment);
    g_autoptr(GHashTable) shares = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    records_retire_others(records, class);
    if (!write_tables(class, records, overview, shares, headcount, error) ||
        !output_save(records, "index.html", overview_page(overview), error))
        return false;
    return !gradebook ||
           output_save(records, "gradebook.csv",
                       gradebook_filled(gradebook, shares, full_marks(class->assignment)), error);
}

bool report_hosted(const Class *class, const Records *records, GError **error)
{
    g_autoptr(json_t) result = load_result(records, class->students->pdata[0], error);
    if (!result)
        return false;
    g_autoptr(GString) gradescope = g_string_new(NULL), autolab = g_string_new(NULL);
    gradescope_results(gradescope, result);
    autolab_output(autolab, result);
    return output_save(records, "gradescope.json", g_steal_pointer(&gradescope), error) &&
           output_save(records, "autolab.txt", g_steal_pointer(&autolab), error);
}
