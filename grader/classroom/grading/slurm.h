/* Hands a grading run to Slurm: a job array of shards, then a job that merges them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* `arguments` are those of `clbook grade` for the whole run. `extra` is more options for sbatch,
 * as a shell would split them, or NULL. */
bool slurm_submit(char **arguments, const char *out, int shards, int jobs, const char *extra,
                  GError **error);
