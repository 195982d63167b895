/* The doctor's report as text. */
#include "common/terminal.h"
#include "grader/doctor/internal.h"

#include <string.h>

enum { STATUS_COLUMN = 2, STATUS_WIDTH = 6, STEP_WIDTH = 10 };

static void append_step(GString *out, const Step *step, bool coloured)
{
    const bool failed = step->status == STEP_FAIL;
    g_autofree char *lead =
        g_strdup_printf("%*s%-*s%-*s", STATUS_COLUMN, "", STATUS_WIDTH,
                        failed ? "FAIL" : step_status_names[step->status], STEP_WIDTH, step->link);
    const bool offers_more = step->status == STEP_FIXED && step->repair.count > 0;
    g_autofree char *text = g_strconcat(
        step->text, offers_more ? " The course now finds it. To repair it for all programs:" : "",
        NULL);
    if (step->status != STEP_OK && g_str_has_prefix(text, "the "))
        text[0] = 'T';
    const size_t start = out->len;
    wrap_append(out, lead, text);
    if (coloured) {
        g_string_insert(out, start + STATUS_COLUMN + STATUS_WIDTH, "\033[0m");
        g_string_insert(out, start,
                        failed                      ? "\033[1;31m"
                        : step->status == STEP_NOTE ? "\033[33m"
                                                    : "\033[32m");
    }
    for (size_t i = 0; i < step->repair.count; i++)
        g_string_append_printf(out, "%*s%s\n", (int)strlen(lead) + 2, i ? "or  " : "",
                               step->repair.items[i]);
}

char *doctor_report_text(const DoctorReport *report, bool coloured)
{
    GString *out = g_string_new(NULL);
    bool any_failed = false;
    LIST_EACH (step, report->steps) {
        append_step(out, step, coloured);
        any_failed |= step->status == STEP_FAIL;
    }
    g_string_append_c(out, '\n');
    const char *caveat = any_failed ? ", in spite of the faults above" : "";
    const char *trouble = report->kernel_ran ? "No device suits the course" : "No kernel ran";
    g_autofree char *verdict =
        report->chosen
            ? g_strdup_printf("OpenCL works%s. `make check` grades on %s.", caveat, report->chosen)
            : g_strdup_printf("%s. Repair the first FAIL above, then run `make doctor` again.",
                              trouble);
    wrap_append(out, "", verdict);
    return g_string_free(out, FALSE);
}

char *doctor_report_faults(const DoctorReport *report)
{
    GString *out = g_string_new(NULL);
    LIST_EACH (step, report->steps)
        if (step->status != STEP_OK)
            append_step(out, step, false);
    g_string_append(out, "\n`make doctor` shows the whole chain.");
    return g_string_free(out, FALSE);
}
