/* Runs `clbook check` on a submission, in the same way for grading and for a replay. */
#pragma once

#include "grader/classroom/grading/verdict.h"

typedef struct {
    const char *seed, *device; /* the device may be NULL */
    const char *sandbox;
    const char *hidden; /* folders that a submission must not read, one on each line */
    const char *scratch;
    const char *turns; /* a lock file for checks that share a GPU, or NULL */
} CheckSetup;

/* Runs it in `folder`, on the answers in `exercises`. Fills in a verdict for each task. */
void check_verdicts(const CheckSetup *setup, const char *folder, const char *exercises,
                    const Task *const *tasks, unsigned count, Verdict *verdicts);

/* Runs it with its report on this terminal. `status` is as from waitpid. */
bool check_aloud(const CheckSetup *setup, const char *exercises, char **ids, int *status,
                 GError **error);
