#include "grader/cli/hand_over.h"

#include "grader/command/command.h"
#include "grader/course/places.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

void hand_over(const char *helper, int argc, char **argv)
{
    g_autofree char *program = g_build_filename(places()->libexec, helper, NULL);
    g_autofree char **arguments = g_new0(char *, argc + 2);
    arguments[0] = program;
    for (int i = 0; i < argc; i++)
        arguments[i + 1] = argv[i];
    execv(program, arguments);
}

/* Standard output and piped input are the checked program's. A terminal may be asked to install. */
static void make_program_checker(void)
{
    g_autofree char *within_home =
        g_build_filename(".", places()->build + strlen(places()->home), NULL);
    g_autofree char *build = g_strconcat("BUILD=", within_home, NULL);
    const char *command[] = {"make", "-s", "program-checker", build, NULL};
    g_auto(GStrv) environment =
        g_environ_unsetenv(g_environ_unsetenv(g_get_environ(), "MAKELEVEL"), "MAKEFLAGS");
    const GSpawnFlags input = isatty(STDIN_FILENO) ? G_SPAWN_CHILD_INHERITS_STDIN : 0;
    fputs("Building the checker of whole programs. This happens once.\n", stderr);
    g_spawn_sync(places()->home, (char **)command, environment,
                 G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | input, NULL, NULL, NULL, NULL,
                 NULL, NULL);
}

bool prepare_program_checker(void)
{
    g_autofree char *program = g_build_filename(places()->libexec, PROGRAM_CHECKER, NULL);
    /* An installed copy has no such file. */
    g_autofree char *config = g_build_filename(places()->build, "config.mk", NULL);
    if (access(program, X_OK) != 0 && access(config, W_OK) == 0)
        make_program_checker();
    if (access(program, X_OK) == 0)
        return true;
    command_fail("the checker of whole programs is not built. Run `make program-checker` in the "
                 "course's folder; an installed copy must then be installed again.");
    return false;
}
