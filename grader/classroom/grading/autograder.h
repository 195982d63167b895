/* Runs `clbook check` on submissions, here or on a cluster. */
#pragma once

#include "grader/classroom/grading/records.h"
#include "grader/classroom/grading/verdict.h"

/* Notices when a folder's disk is full, however briefly, so that no failure of that time counts. */
typedef struct {
    const char *folder;
    GThread *thread;
    int is_stopping;
    bool was_full;
} DiskWatch;

void disk_watch_start(DiskWatch *watch, const char *folder);

/* Whether the disk was full at any time since the start. */
bool disk_watch_stop(DiskWatch *watch);

/* Runs `clbook check` on a submission, in the same way for grading and for a replay. */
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

/* Gets verdicts from `clbook check`, and tells a student's failure from the machine's. */
typedef struct {
    const Class *class;
    const Records *records;
    CheckSetup setup;
    bool allow_no_simulator;
    bool one_at_a_time; /* save each exercise's verdict before starting the next */

    /* Found by autograder_prepare. */
    GHashTable *faults; /* for each Task whose reference solution fails here, why */
} Autograder;

/* A key for the verdicts that the student still needs, or NULL for none. The caller frees it. */
char *autograder_work_left(const Autograder *grader, const Student *student);

/* Runs the reference solutions, as a student's would be. Fails if nothing can be graded. */
bool autograder_prepare(Autograder *grader, GError **error);
void autograder_clear(Autograder *grader);

/* Saves a verdict for each answer that needs one. Several threads may call it at once. */
bool autograder_grade(const Autograder *grader, const Student *student, GError **error);

/* Hands a grading run to Slurm: a job array of shards, then a job that merges them. `arguments` are
 * those of `clbook grade` for the whole run. `extra` is more options for sbatch, as a shell would
 * split them, or NULL. */
bool slurm_submit(char **arguments, const char *out, int shards, int jobs, const char *extra,
                  GError **error);
