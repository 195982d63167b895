/* Lists the instructor's commands, and hands them over to clbook-class. */
#include "grader/classroom/commands.h"

#include "grader/cli/hand_over.h"

static int run_in_class(int argc, char **argv)
{
    hand_over("clbook-class", argc, argv);
    return command_fail("the instructor's commands are not built. In the course's folder, run "
                        "`make setup WITH=class` and then `make`.");
}

__attribute__((constructor)) static void register_commands(void)
{
    static const Command commands[] = {{GRADE_COMMAND, run_in_class},
                                       {REPLAY_COMMAND, run_in_class},
                                       {HANDOUT_COMMAND, run_in_class},
                                       {HOSTED_COMMAND, run_in_class}};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        command_register(&commands[i]);
}
