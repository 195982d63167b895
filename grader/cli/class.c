/* Lists the instructor's commands, and hands them over to clbook-class. */
#include "grader/classroom/commands.h"

#include "grader/course/places.h"

#include <unistd.h>

static int hand_over(int argc, char **argv)
{
    g_autofree char *program = g_build_filename(places()->libexec, "clbook-class", NULL);
    g_autofree char **arguments = g_new0(char *, argc + 2);
    arguments[0] = program;
    for (int i = 0; i < argc; i++)
        arguments[i + 1] = argv[i];
    execv(program, arguments);
    return command_fail("the instructor's commands are not built. In the course's folder, run "
                        "`make setup WITH=class` and then `make`.");
}

__attribute__((constructor)) static void register_commands(void)
{
    static const Command commands[] = {{GRADE_COMMAND, hand_over},
                                       {REPLAY_COMMAND, hand_over},
                                       {HANDOUT_COMMAND, hand_over},
                                       {HOSTED_COMMAND, hand_over}};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        command_register(&commands[i]);
}
