/* clbook debug. */

#include "grader/cli/grading.h"
#include "grader/tutor/tutor.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static int run_debug(int argc, char **argv)
{
    g_auto(GStrv) debugger = NULL;
    {
        g_auto(Grading) grading = {0};
        if (!grading_open(&grading, argc, argv, NULL))
            return EXIT_TROUBLE;
        debugger = replay_prepare(grading.grader, progress_current(grading.exercises));
    }
    if (!debugger)
        return EXIT_UNFINISHED;
    fflush(stdout);
    execvp(debugger[0], debugger);
    return command_fail("cannot start gdb: %s. `make setup WITH=debug` installs it.",
                        g_strerror(errno));
}

COMMAND("debug", "[3.1]", "Open a debugger on the case that fails, outside the sandbox", run_debug)
