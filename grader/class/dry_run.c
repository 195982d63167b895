#include "dry_run.h"

#include "choose.h"
#include "words.h"

#include <stdio.h>

static void print_lines(const char *label, const GPtrArray *lines)
{
    for (unsigned i = 0; i < lines->len; i++)
        printf("  %-15s %s\n", label, (char *)lines->pdata[i]);
}

static bool print_answer(const Student *student, const Task *task)
{
    static const char *const labels[] = {"found", "missing", "ambiguous", "refused"};
    g_auto(Answer) answer = answer_choose(student, task);
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < answer.files->len; i++)
        if (answer.files->pdata[i])
            g_string_append_printf(text, text->len ? ", %s" : "%s",
                                   ((Candidate *)answer.files->pdata[i])->path);
    if (answer.reason->len)
        g_string_append_printf(text, text->len ? "; %s" : "%s", answer.reason->str);
    g_autofree char *line = plain_line(text->str);
    printf("  %-5s %-9s %s\n", task->id, labels[answer.state], line);
    return answer.state == ANSWER_FOUND || answer.state == ANSWER_MISSING;
}

void report_intake(const Class *class)
{
    unsigned in_doubt = 0;
    for (unsigned i = 0; i < class->students->len; i++) {
        const Student *student = class->students->pdata[i];
        g_autofree char *id = plain_line(student->id);
        printf("%s%s%s\n", id, student->flagged_late ? " (late)" : "",
               student->has_submission ? "" : ": no submission");
        bool clear = true;
        for (unsigned k = 0; student->has_submission && k < class->assignment->tasks->len; k++)
            clear &= print_answer(student, class->assignment->tasks->pdata[k]);
        in_doubt += !clear;
        print_lines("refused", student->refusals);
        print_lines("unexpected name", student->strays);
        print_lines("note", student->notes);
    }
    printf("\nStudents: %u. Waiting for your decision: %u. Nothing was graded or written.\n",
           class->students->len, in_doubt);
}
