/* Saves the case that a student's code fails on, so that a debugger can run it again. */
#pragma once

#include "grader/judge/grader.h"

/* Grades the exercise, shows the finding, and returns the debugger's command for it; the caller
 * frees that. If nothing fails, the command runs a small example. NULL if there is nothing that can
 * run.
 */
char **replay_prepare(Grader *grader, const Exercise *exercise);
