/* What a student can do with an exercise besides checking it. */
#pragma once

#include "checker/profile/profile.h"
#include "grader/judge/grader.h"

/* Prints the hints given so far, and the next. Fails, and says why, if the manifest is bad. */
bool hints_give_next(const Exercise *exercise);

/* A line for each chapter of `exercises`, and one for each exercise of the current chapter. */
void overview_print(const GPtrArray *exercises);

/* Grades the exercise, shows the finding, saves the failing case or else a small one, and returns
 * the debugger's command for it, which the caller frees. NULL if there is nothing that can run. */
char **replay_prepare(Grader *grader, const Exercise *exercise);

/* Returns NULL, having shown why, if the code does not run. The caller frees the profile. */
Profile *profile_exercise(Grader *grader, const Exercise *exercise);

/* Reads single keys until exit or Ctrl-C. Returns false if standard input is not a terminal. */
bool keyboard_open(void);
/* The key that is pressed within this time, or 0. */
char keyboard_wait(int milliseconds);
