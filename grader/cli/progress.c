/* clbook progress. */

#include "grader/cli/grading.h"
#include "grader/tutor/tutor.h"

static int run_progress(int argc, char **argv)
{
    g_autoptr(GPtrArray) exercises = command_exercises(argc, argv, NULL, NULL);
    if (!exercises)
        return EXIT_TROUBLE;
    overview_print(exercises);
    return 0;
}

COMMAND("progress", "[3]", "Show the course at a glance, with points", run_progress)
