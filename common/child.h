/* Runs a user's program as a shell would: with this process's input, output and signals. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int signal; /* that ended it, or 0 */
    int exit;   /* as a shell gives it */
} Ending;

/* `tick` may be NULL. Otherwise it is called a few times a second while the program runs. */
bool child_run(char **command, char **environment, void (*tick)(void *data), void *data,
               Ending *ending, GError **error);
