#include "grader/classroom/grading/autograder.h"

#include "grader/course/places.h"

#include <stdio.h>
#include <string.h>

static char *job_script(char **arguments, const char *ending)
{
    g_autofree char *clbook = g_build_filename(places()->build, "bin", "clbook", NULL);
    g_autofree char *here = g_get_current_dir();
    g_autofree char *quoted_here = g_shell_quote(here), *quoted_clbook = g_shell_quote(clbook);
    GString *script = g_string_new(NULL);
    g_string_printf(script, "#!/bin/sh\ncd %s && exec %s grade %s", quoted_here, quoted_clbook,
                    ending);
    for (char **argument = arguments; *argument; argument++) {
        g_autofree char *quoted = g_shell_quote(*argument);
        g_string_append_printf(script, " %s", quoted);
    }
    return g_string_free(g_string_append_c(script, '\n'), FALSE);
}

/* Returns the job's number. */
static char *submit(const char *folder, const char *name, const char *script, const char *options,
                    GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *line =
        g_strdup_printf("sbatch --parsable --job-name=clbook %s ./%s", options, name);
    g_auto(GStrv) command = NULL;
    g_autofree char *answer = NULL;
    int status = 0;
    if (!save_file(path, script, -1, error) || !g_shell_parse_argv(line, NULL, &command, error) ||
        !g_spawn_sync(folder, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &answer, NULL,
                      &status, error))
        return NULL;
    if (status == 0)
        return g_strndup(answer, strspn(answer, "0123456789"));
    set_error(error, "sbatch refused %s. A cluster's own options go in --sbatch \"...\".", path);
    return NULL;
}

bool slurm_submit(char **arguments, const char *out, int shards, int jobs, const char *extra,
                  GError **error)
{
    g_autofree char *folder = g_build_filename(out, "slurm", NULL);
    g_autofree char *shard = g_strdup_printf("--shard \"$SLURM_ARRAY_TASK_ID/%d\"", shards);
    g_autofree char *shard_script = job_script(arguments, shard);
    g_autofree char *array_options =
        g_strdup_printf("--array=1-%d --cpus-per-task=%d --output=shard-%%a.log %s", shards, jobs,
                        extra ? extra : "");
    g_autofree char *array = submit(folder, "shard.sh", shard_script, array_options, error);
    if (!array)
        return false;
    /* A plain run merges, and also grades whatever a lost shard left. */
    g_autofree char *merge_script = job_script(arguments, "");
    g_autofree char *merge_options =
        g_strdup_printf("--dependency=afterany:%s --cpus-per-task=%d --output=merge.log %s", array,
                        jobs, extra ? extra : "");
    g_autofree char *merge = submit(folder, "merge.sh", merge_script, merge_options, error);
    if (merge)
        printf("Job %s grades %d shards, and then job %s writes %s/grades.csv.\nLogs are in %s.\n",
               array, shards, merge, out, folder);
    return merge;
}
