#include "grader/course/submission.h"

#include <string.h>

typedef enum { OUTSIDE, IN_TASK_COMMENT, IN_GAP } State;

static void append_stub(GString *text, const char *line, const char *mark)
{
    const char *code = mark + strlen("//-");
    if (*code)
        g_string_append_len(text, line, mark - line);
    g_string_append_printf(text, "%s\n", *code == ' ' ? code + 1 : code);
}

static char *convert(const char *solution, bool as_skeleton)
{
    g_auto(GStrv) lines = g_strsplit(solution, "\n", 0);
    GString *text = g_string_new(NULL);
    State state = OUTSIDE;
    for (char **each = lines; *each && (**each || each[1]); each++) {
        const char *line = *each, *start = line + strspn(line, " ");
        if (g_str_has_prefix(start, "/* TASK: ")) {
            g_string_append_printf(text, "%.*s/* %s%s\n", (int)(start - line), line,
                                   as_skeleton ? "TODO: " : "", start + strlen("/* TASK: "));
            state = IN_TASK_COMMENT;
        } else if (g_str_has_prefix(start, "/* END TASK */")) {
            state = OUTSIDE;
        } else if (state == IN_GAP && g_str_has_prefix(start, "//-")) {
            if (as_skeleton)
                append_stub(text, line, start);
        } else if (state != IN_GAP || !as_skeleton) {
            g_string_append_printf(text, "%s\n", line);
        }
        if (state == IN_TASK_COMMENT && strstr(line, "*/"))
            state = IN_GAP;
    }
    return g_string_free(text, FALSE);
}

char *skeleton_of(const char *solution)
{
    return convert(solution, true);
}

char *solution_to_read(const char *solution)
{
    return convert(solution, false);
}
