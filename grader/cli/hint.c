/* clbook hint. */

#include "grader/cli/grading.h"
#include "grader/tutor/tutor.h"

static int run_hint(int argc, char **argv)
{
    g_autoptr(GPtrArray) exercises = command_exercises(argc, argv, NULL, NULL);
    if (!exercises)
        return EXIT_TROUBLE;
    return hints_give_next(progress_current(exercises)) ? 0 : EXIT_TROUBLE;
}

COMMAND("hint", "[3.1]", "Give the next of three hints", run_hint)
