/* The first links of the chain. They are checked by scripts/doctor, which needs no compiler. */
#include "grader/course/places.h"
#include "grader/doctor/exam.h"

static char *ask_script(const char *question, const char *about)
{
    g_autofree char *script = g_build_filename(places()->home, "scripts", "doctor", NULL);
    const char *argv[] = {script, question, about, NULL};
    char *answer = NULL;
    g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &answer, NULL,
                 NULL, NULL);
    return answer ? g_strchomp(answer) : g_strdup("");
}

static void add_command(json_t *line, const char *command)
{
    if (*command)
        json_array_append_new(json_object_get(line, "repair"), json_string(command));
}

void exam_repair_by_installing(json_t *line, const char *row)
{
    g_autofree char *command = ask_script("--command", row);
    add_command(line, command);
}

void examine_tools(Exam *exam)
{
    enum { STATUS, STEP, CAUSE, TEXT, REPAIR, FIELDS };
    g_autofree char *answer = ask_script("--tools", NULL);
    if (!*answer)
        exam_note(exam, "compiler", "not-checked", "Not checked: scripts/doctor did not run.");
    g_auto(GStrv) lines = g_strsplit(answer, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) field = g_strsplit(*line, "|", FIELDS);
        if (g_strv_length(field) < FIELDS)
            continue;
        if (g_str_equal(field[STATUS], "ok"))
            exam_ok(exam, field[STEP], "%s", field[TEXT]);
        else
            add_command((g_str_equal(field[STATUS], "note") ? exam_note : exam_fault)(
                            exam, field[STEP], field[CAUSE], "%s", field[TEXT]),
                        field[REPAIR]);
    }
}
