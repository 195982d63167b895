/* clbook run. */

#include "grader/cli/grading.h"
#include "grader/report/terminal.h"
#include "grader/tutor/tutor.h"

static int run_example(int argc, char **argv)
{
    g_auto(Grading) grading = {0};
    if (!grading_open(&grading, argc, argv, NULL))
        return EXIT_TROUBLE;
    terminal_device(grading.device);
    return example_run(grading.grader, progress_current(grading.exercises)) ? 0 : EXIT_UNFINISHED;
}

COMMAND("run", "[3.1]", "Run your code on a small example, with no grading", run_example)
