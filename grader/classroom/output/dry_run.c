#include "grader/classroom/output/reports.h"

#include <stdio.h>

static void print_line(const char *label, const char *text)
{
    printf("  %-15s %s\n", label, text);
}

static void print_time(const char *label, gint64 seconds, const Class *class)
{
    g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(seconds);
    g_autoptr(GDateTime) time = g_date_time_to_timezone(utc, class->assignment->late.zone);
    g_autofree char *text = g_date_time_format(time, "%F %R");
    if (seconds)
        print_line(label, text);
}

static void print_notes(const GPtrArray *notes)
{
    for (unsigned i = 0; i < notes->len; i++)
        print_line("note", notes->pdata[i]);
}

static bool print_answer(const Student *student, const Task *task)
{
    static const char *const labels[] = {"found", "missing", "ambiguous", "refused"};
    g_auto(Answer) answer = answer_choose(student->hand_in, task);
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < answer.files->len; i++)
        if (answer.files->pdata[i])
            g_string_append_printf(text, text->len ? ", %s" : "%s",
                                   ((Candidate *)answer.files->pdata[i])->path);
    if (answer.reason->len)
        g_string_append_printf(text, text->len ? "; %s" : "%s", answer.reason->str);
    if (answer.state == ANSWER_FOUND && answer.alternative)
        g_string_append_printf(text, "; held unless it passes, since there is also %s",
                               answer.alternative->path);
    g_autofree char *line = plain_line(text->str);
    printf("  %-5s %-9s %s\n", task->id, labels[answer.state], line);
    return answer.state == ANSWER_FOUND || answer.state == ANSWER_MISSING;
}

void report_intake(const Class *class)
{
    unsigned in_doubt = 0;
    PTR_EACH (const Student, student, class->students) {
        g_autofree char *id = plain_line(student->id);
        printf("%s%s%s\n", id, student->timing.lms == LMS_SAYS_LATE ? " (late)" : "",
               student->has_submission ? "" : ": no submission");
        bool clear = true;
        for (unsigned k = 0; student->has_submission && k < class->assignment->tasks->len; k++)
            clear &= print_answer(student, class->assignment->tasks->pdata[k]);
        const char *doubt = student->doubt || !student->has_submission
                                ? student->doubt
                                : lateness_of(&student->timing, &class->assignment->late).doubt;
        in_doubt += !clear || doubt;
        if (student->hand_in->team)
            print_line("team", student->hand_in->team);
        print_time("submitted", student->timing.submitted.first, class);
        print_time("extension", student->timing.extension, class);
        if (doubt)
            print_line("held", doubt);
        g_autoptr(GPtrArray) notes = notes_on_files(student->hand_in);
        print_notes(notes);
        print_notes(student->private_notes);
    }
    printf("\nStudents: %u. Waiting for your decision: %u. Nothing was graded or written.\n",
           class->students->len, in_doubt);
}
