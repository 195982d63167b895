/* Profiles any program, as it is. */
#pragma once

#include "checker/profile/profile.h"

#define PROFILER_LIBRARY "clbook-profiler.so"

/* Adds what makes a program load `library`, and leave its recordings in `folder`. As with
 * g_environ_setenv, the result replaces `environment`. */
char **profile_environment(char **environment, const char *library, const char *folder);

/* Runs the command with this process's input and output, and gives its exit status as a shell
 * would. Ctrl-C ends the program and still yields a profile, which the caller frees.
 * `libexec` is the folder that holds the profiler's library. */
Profile *profile_program(const char *libexec, char **command, int *status, GError **error);
