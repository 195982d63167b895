/* clbook debug. */

#include "grader/cli/grading.h"
#include "grader/tutor/debugger.h"
#include "grader/tutor/tutor.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static char *item;

static gboolean read_item(const char *name, const char *value, void *unused G_GNUC_UNUSED,
                          GError **error)
{
    item = g_strdup(value);
    if (!debugger_is_work_item(item))
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    "%s takes a work-item's global id, such as 5 or 2,1", name);
    return !*error;
}

static const GOptionEntry options[] = {
    {"item", 0, 0, G_OPTION_ARG_CALLBACK, read_item,
     "Stop at the start of this work-item, not at the first fault", "X[,Y[,Z]]"},
    {0},
};

static int run_debug(int argc, char **argv)
{
    g_auto(GStrv) debugger = NULL;
    {
        g_auto(Grading) grading = {0};
        if (!grading_open(&grading, argc, argv, options))
            return EXIT_TROUBLE;
        debugger = replay_prepare(grading.grader, progress_current(grading.exercises), item);
    }
    if (!debugger)
        return EXIT_UNFINISHED;
    fflush(stdout);
    execvp(debugger[0], debugger);
    return command_fail("cannot start gdb: %s. `make setup WITH=debug` installs it.",
                        g_strerror(errno));
}

COMMAND("debug", "[3.1]", "Open a debugger on the case that fails, outside the sandbox", run_debug)
