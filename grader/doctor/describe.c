/* The doctor's report as text. */
#include "common/wrap.h"
#include "grader/doctor/doctor.h"
#include "grader/doctor/exam.h"

#include <string.h>

enum { STATUS_COLUMN = 2, STATUS_WIDTH = 6, STEP_WIDTH = 10 };

static bool has_status(const json_t *line, const char *status)
{
    return g_str_equal(answer_text(line, "status"), status);
}

static void describe_line(GString *out, const json_t *line, bool coloured)
{
    const bool failed = has_status(line, "fail");
    g_autofree char *lead = g_strdup_printf("%*s%-*s%-*s", STATUS_COLUMN, "", STATUS_WIDTH,
                                            failed ? "FAIL" : answer_text(line, "status"),
                                            STEP_WIDTH, answer_text(line, "step"));
    const bool offers_more = has_status(line, "fixed") && answer_count(line, "repair") > 0;
    g_autofree char *text = g_strconcat(
        answer_text(line, "text"),
        offers_more ? " The course now finds it. To repair it for all programs:" : "", NULL);
    if (!has_status(line, "ok") && g_str_has_prefix(text, "the "))
        text[0] = 'T';
    const size_t start = out->len;
    wrap_append(out, lead, text);
    if (coloured) {
        g_string_insert(out, start + STATUS_COLUMN + STATUS_WIDTH, "\033[0m");
        g_string_insert(out, start,
                        failed                     ? "\033[1;31m"
                        : has_status(line, "note") ? "\033[33m"
                                                   : "\033[32m");
    }
    size_t i;
    json_t *command;
    json_array_foreach (json_object_get(line, "repair"), i, command)
        g_string_append_printf(out, "%*s%s\n", (int)strlen(lead) + 2, i ? "or  " : "",
                               json_string_value(command));
}

char *doctor_describe(const json_t *report, bool coloured)
{
    GString *out = g_string_new(NULL);
    size_t i;
    json_t *line;
    bool any_failed = false;
    json_array_foreach (json_object_get(report, "steps"), i, line) {
        describe_line(out, line, coloured);
        any_failed |= has_status(line, "fail");
    }
    g_string_append_c(out, '\n');
    const char *chosen = answer_text(report, "chosen");
    const char *caveat = any_failed ? ", in spite of the faults above" : "";
    const char *trouble = json_is_true(json_object_get(report, "kernel_ran"))
                              ? "No device suits the course"
                              : "No kernel ran";
    g_autofree char *verdict =
        chosen ? g_strdup_printf("OpenCL works%s. `make check` grades on %s.", caveat, chosen)
               : g_strdup_printf("%s. Repair the first FAIL above, then run `make doctor` again.",
                                 trouble);
    wrap_append(out, "", verdict);
    return g_string_free(out, FALSE);
}

char *doctor_diagnosis(void)
{
    json_auto_t *report = doctor_examine(false);
    GString *out = g_string_new(NULL);
    size_t i;
    json_t *line;
    json_array_foreach (json_object_get(report, "steps"), i, line)
        if (!has_status(line, "ok"))
            describe_line(out, line, false);
    g_string_append(out, "\n`make doctor` shows the whole chain.");
    return g_string_free(out, FALSE);
}
