/* The first links of the chain. They are checked by scripts/doctor, which needs no compiler. */
#include "grader/course/places.h"
#include "grader/doctor/internal.h"

static char *ask_script(const char *question, const char *about)
{
    g_autofree char *script = g_build_filename(places()->home, "scripts", "doctor", NULL);
    const char *argv[] = {script, question, about, NULL};
    char *answer = NULL;
    g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &answer, NULL,
                 NULL, NULL);
    return answer ? g_strchomp(answer) : g_strdup("");
}

static void add_command(Step *step, const char *command)
{
    if (*command)
        list_add(step->repair, g_strdup(command));
}

void suggest_installing(Step *step, const char *row)
{
    g_autofree char *command = ask_script("--command", row);
    add_command(step, command);
}

void examine_tools(Doctor *doctor)
{
    enum { STATUS, STEP, CAUSE, TEXT, REPAIR, FIELDS };
    g_autofree char *answer = ask_script("--tools", places()->build);
    if (!*answer)
        add_note(doctor, "compiler", "not-checked", "Not checked: scripts/doctor did not run.");
    g_auto(GStrv) rows = g_strsplit(answer, "\n", -1);
    for (char **row = rows; *row; row++) {
        g_auto(GStrv) field = g_strsplit(*row, "|", FIELDS);
        if (g_strv_length(field) < FIELDS)
            continue;
        if (g_str_equal(field[STATUS], "ok"))
            add_ok(doctor, field[STEP], "%s", field[TEXT]);
        else
            add_command(add_step(doctor, g_str_equal(field[STATUS], "note") ? STEP_NOTE : STEP_FAIL,
                                 field[STEP], field[CAUSE], "%s", field[TEXT]),
                        field[REPAIR]);
    }
}
