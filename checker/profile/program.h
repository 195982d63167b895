/* Profiles any program, as it is. */
#pragma once

#include "checker/profile/profile.h"

/* Runs the command with this process's input and output, and gives its exit status as a shell
 * would. Ctrl-C ends the program and still yields a profile, which the caller frees.
 * `libexec` is the folder that holds the profiler's library. */
Profile *profile_program(const char *libexec, char **command, int *status, GError **error);
