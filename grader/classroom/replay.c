/* clbook replay: `clbook check` on the very files, seed and device that gave a student's mark. */
#include "grader/classroom/commands.h"
#include "grader/classroom/grade.h"
#include "grader/sandbox/sandbox.h"

#include <stdio.h>
#include <sys/wait.h>

static void add_student(const Marks *marks, const char *folder G_GNUC_UNUSED, void *class)
{
    class_add(class, marks->student, marks->name);
}

static char *find_folder(const char *out, const char *name, GError **error)
{
    g_autoptr(Class) class = class_new(NULL, "");
    marks_each(out, add_student, class);
    g_autoptr(Directory) directory = directory_new(class);
    const GPtrArray *found = directory_find(directory, name, error);
    g_autofree char *absolute = g_canonicalize_filename(out, NULL);
    return found ? student_path(&(Records){.folder = absolute}, found->pdata[0], NULL) : NULL;
}

/* Those asked for or, if none is, those that did not pass. */
static GStrv choose_exercises(const char *folder, char **asked, GError **error)
{
    g_auto(Marks) marks = marks_load(folder);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    LIST_EACH (exercise, marks.exercises) {
        const char *id = exercise->verdict.result.id;
        const bool wanted = *asked ? g_strv_contains((const char *const *)asked, id)
                                   : exercise->verdict.status != VERDICT_PASS;
        if (wanted && exercise->files.count)
            g_strv_builder_add(builder, id);
    }
    g_auto(GStrv) ids = g_strv_builder_end(builder);
    for (char **id = asked; *id; id++) {
        if (!g_strv_contains((const char *const *)ids, *id)) {
            set_error(error, "no answer to %s was graded for this student.", *id);
            return NULL;
        }
    }
    return g_steal_pointer(&ids);
}

static bool replay(GradeOptions *options, char **arguments, int *status, GError **error)
{
    g_autofree char *seed = records_read_seed(options->out, error);
    g_autofree char *folder = seed ? find_folder(options->out, arguments[0], error) : NULL;
    g_auto(GStrv) ids = folder ? choose_exercises(folder, arguments + 1, error) : NULL;
    if (!ids || !options_recall(options, error))
        return false;
    if (!*ids)
        return puts("Nothing that was graded failed. Name an exercise to replay it anyway.") >= 0;
    g_autoptr(Assignment) assignment = assignment_load(options->course, options->chapters, error);
    g_autoptr(Sandbox) sandbox = assignment ? options_open_sandbox(options, error) : NULL;
    g_autofree char *scratch = sandbox ? sandbox_new_folder(sandbox, error) : NULL;
    if (!scratch)
        return false;
    g_autofree char *hidden = options_private_paths(options);
    g_autofree char *exercises = g_build_filename(folder, "exercises", NULL);
    const CheckSetup setup = {.seed = seed,
                              .device = options->device ? options->device : assignment->device,
                              .sandbox = sandbox_name(sandbox),
                              .hidden = hidden,
                              .scratch = scratch};
    return check_aloud(&setup, exercises, ids, status, error);
}

static int run_replay(int argc, char **argv)
{
    g_auto(GradeOptions) options = {0};
    const GOptionEntry entries[] = {{"allow-no-sandbox", 0, 0, G_OPTION_ARG_NONE,
                                     &options.allow_no_sandbox, "Run the submission unconfined",
                                     NULL},
                                    G_OPTION_ENTRY_NULL};
    if (!command_parse(&argc, &argv, entries))
        return EXIT_TROUBLE;
    if (argc < 3)
        return command_fail("name the results and a student, as in `clbook replay marks ada 3.1`.");
    options.out = g_strdup(argv[1]);
    int status = 0;
    g_autoptr(GError) error = NULL;
    if (!replay(&options, argv + 2, &status, &error))
        return command_refused(error);
    return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_TROUBLE;
}

COMMAND(REPLAY_COMMAND, run_replay)
