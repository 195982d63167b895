/* Work that has changed since the last run must not inherit the old work's time without a word. */
#include "grader/classroom/grading/ledger.h"

static char *digest_of_work(const Student *student)
{
    g_autoptr(GString) files = g_string_new(NULL);
    PTR_EACH (const Candidate, file, student->hand_in->candidates)
        if (candidate_is_work(file))
            g_string_append(files, file->digest);
    return g_compute_checksum_for_string(G_CHECKSUM_MD5, files->str, -1);
}

static char *describe_decisions(const Student *student, const Assignment *assignment)
{
    const Timing *timing = &student->timing;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%" G_GINT64_FORMAT " %" G_GINT64_FORMAT, timing->submitted.first,
                    timing->extension);
    for (unsigned i = 0; i <= assignment->tasks->len; i++) {
        const char *id =
            i < assignment->tasks->len ? ((Task *)assignment->tasks->pdata[i])->id : "";
        const double *points = g_hash_table_lookup(student->overrides, id);
        if (points)
            g_string_append_printf(text, " %s=%g", id, *points);
    }
    return g_string_free(text, FALSE);
}

void check_resubmissions(Class *class, Ledger *ledger)
{
    const Assignment *assignment = class->assignment;
    PTR_EACH (Student, student, class->students) {
        Seen *seen = ledger_seen(ledger, student);
        g_autofree char *work = digest_of_work(student);
        g_autofree char *decisions = describe_decisions(student, assignment);
        const bool is_stale = seen->work && !g_str_equal(seen->work, work) &&
                              g_strcmp0(seen->decisions, decisions) == 0;
        if (!is_stale) {
            seen_clear(seen);
            *seen = (Seen){g_steal_pointer(&work), g_steal_pointer(&decisions)};
            continue;
        }
        const Timing *timing = &student->timing;
        const bool time_matters = assignment->late.percent_per_day > 0 && !timing->is_waived;
        const bool has_points = g_hash_table_size(student->overrides) > 0;
        if (has_points) {
            add_note(student->private_notes,
                     "the work has changed since its points were overridden");
            add_note(class->notes, "the work of %s has changed since its points were overridden",
                     student->id);
        }
        if (time_matters && timing->submitted.last) {
            student->doubt = "the work has changed, but its time has not. Give the new time, or "
                             "accept the old with --afresh";
        } else if (!has_points) {
            g_free(seen->work);
            seen->work = g_steal_pointer(&work);
        }
    }
}
