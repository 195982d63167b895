#include "grader/suite.h"

#include <CL/cl.h>

enum { RIGHT, MISSPELT, PERCENT_SIGNS, LONG_LOG };
enum { LONG_MESSAGE = 70000, ROOM = 4 * LONG_MESSAGE };

static void make_case(Case *test)
{
    static const struct {
        const char *label, *statement, *advice;
    } cases[] = {
        {"a kernel that is right", "*answer = 42;", NULL},
        {"a kernel with a misspelt name", "*anwser = 42;", NULL},
        {"a % in the log", "#error answer %days is not ready",
         "The log quotes the source, % signs and all, so it must never be printf's format. Use "
         "fputs, or \"%s\"."},
        {"a log of over 70,000 characters", "*answer = 42;",
         "No array of a fixed size holds every log. Ask for its size first."},
    };
    const size_t scene = test->shape.x;
    case_label(test, "%s", cases[scene].label);
    test->advice = cases[scene].advice;
    g_autoptr(GString) text = g_string_new(scene == LONG_LOG ? "#error" : "");
    while (scene == LONG_LOG && text->len < LONG_MESSAGE)
        g_string_append(text, " and another thing");
    g_string_append_printf(text, "\n__kernel void ponder(__global int *answer)\n{\n    %s\n}\n",
                           cases[scene].statement);
    case_text_input(test, "text", text->str);
    case_text_output(test, "log", scene == LONG_LOG ? ROOM : 10000, NULL);
    case_text_output(test, "real_log", scene == LONG_LOG ? ROOM : 10000, NULL);
    if (scene != RIGHT) {
        test->expected_result = CL_BUILD_PROGRAM_FAILURE;
        test->scenario.foreseen_error = CL_BUILD_PROGRAM_FAILURE;
    }
}

static char *verify(const Outcome *outcome)
{
    if (outcome_case(outcome)->shape.x == RIGHT)
        return outcome_note(outcome, "is_built") != 0
                   ? NULL
                   : g_strdup("*program does not hold a built program afterwards");
    g_autofree char *log = outcome_text(outcome, "log");
    g_autofree char *real = outcome_text(outcome, "real_log");
    if (!*log)
        return g_strdup("the build fails, and nothing is printed to `log`");
    /* A driver may name a new temporary file in each build, so only the words are compared. */
    g_autoptr(GRegex) file = g_regex_new("\\S+\\.cl\\b", G_REGEX_RAW, 0, NULL);
    g_autofree char *wanted = g_regex_replace_literal(file, real, -1, 0, "", 0, NULL);
    g_autofree char *got = g_regex_replace_literal(file, log, -1, 0, "", 0, NULL);
    if (strstr(got, g_strstrip(wanted)))
        return NULL;
    g_autofree char *shown = g_strescape(log, NULL);
    return g_strdup_printf("what is printed to `log` is not the whole build log, which has %zu "
                           "characters. It has %zu, and starts \"%.150s\"",
                           strlen(real), strlen(log), shown);
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES({RIGHT}, {MISSPELT}, {PERCENT_SIGNS}, {LONG_LOG}),
    .prototype = "cl_int build_program(cl_context context, cl_device_id device, const char *text, "
                 "cl_program *program, FILE *log)",
    .verify = verify,
};
