/* The command line of `clbook grade`, and the part of it that an output folder remembers. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Strings are NULL if not given. */
typedef struct {
    int format; /* of options.json */
    char *submissions, *out, *chapters, *course, *roster, *gradebook, *column, *device, *student;
    char **merge, **afresh, *sbatch;
    int jobs, shard, shard_count, slurm_shards;
    gboolean dry_run, similarity, allow_no_sandbox, allow_no_simulator;
    gboolean same_assignment, replace_marks;
    char *former_submissions; /* those of the last run into the folder, if they were others */
    char **without_slurm;     /* the arguments as given, less those that ask for Slurm */
} GradeOptions;

void options_clear(GradeOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GradeOptions, options_clear)

/* On a wrong call it says why. What is not given is taken from the last run into the same folder,
 * so that a regrade cannot forget the late policy. */
bool options_parse(GradeOptions *options, int argc, char **argv);

bool options_remember(const GradeOptions *options, GError **error);
bool options_recall(GradeOptions *options, GError **error);

/* The folders that hold other people's work, one on each line. The caller frees the text. */
char *options_private_paths(const GradeOptions *options);

/* The sandbox that class work runs in. Fails if it confines nothing, unless that is allowed. */
struct Sandbox *options_open_sandbox(const GradeOptions *options, GError **error);
