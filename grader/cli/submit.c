/* clbook submit: packs a student's answers, and nothing else, into one file to hand in. */

#include "grader/cli/grading.h"
#include "grader/course/places.h"
#include "grader/report/terminal.h"

#include <glib/gstdio.h>
#include <string.h>

/* Adds the files that the student has worked on, and says how far the exercise has come. */
static bool add_exercise(GPtrArray *command, const Exercise *exercise, bool was_named,
                         GError **error)
{
    g_autoptr(Submission) solution = submission_of_course(exercise, error);
    if (!solution)
        return false;
    g_autoptr(Submission) submission = submission_load(exercise, solution, progress_folder());
    g_autoptr(GString) packed = g_string_new(NULL), left = g_string_new(NULL);
    for (Part part = 0; part < PART_COUNT; part++) {
        const SourceFile *file = &submission->files[part];
        if (file->state == FILE_REFUSED)
            return set_error(error, "%s: %s.", file->path, file->problem);
        if (file->state == FILE_TODO || file->state == FILE_MISSING)
            g_string_append_printf(left, " (%s is not started%s%s)", part_file_name(part),
                                   file->problem ? "; " : "", file->problem ? file->problem : "");
        if (file->state != FILE_WRITTEN)
            continue;
        g_autofree char *name = g_path_get_basename(file->path);
        g_ptr_array_add(command, g_build_filename("exercises", exercise->path, name, NULL));
        g_string_append_printf(packed, " %s", name);
    }
    if (packed->len || was_named)
        terminal_print(PLAIN, "  %-5s%s%s\n", exercise->id, packed->str, left->str);
    return true;
}

static bool pack(const GPtrArray *exercises, bool were_named, const char *archive, GError **error)
{
    g_autofree char *draft = g_strconcat(archive, ".part", NULL);
    g_autoptr(GPtrArray) command = g_ptr_array_new_with_free_func(g_free);
    /* A grader refuses links, so tar stores what they lead to. */
    const char *const start[] = {"tar", "-czhf", draft};
    for (size_t i = 0; i < G_N_ELEMENTS(start); i++)
        g_ptr_array_add(command, g_strdup(start[i]));
    for (size_t i = 0; i < exercises->len; i++)
        if (!add_exercise(command, exercises->pdata[i], were_named, error))
            return false;
    if (command->len == G_N_ELEMENTS(start))
        return set_error(error, "there is nothing to hand in: no exercise is started.");
    g_ptr_array_add(command, NULL);
    int status = 0;
    if (!g_spawn_sync(places()->workspace, (char **)command->pdata, NULL, G_SPAWN_SEARCH_PATH, NULL,
                      NULL, NULL, NULL, &status, error))
        return false;
    if (status == 0 && g_rename(draft, archive) == 0)
        return true;
    g_unlink(draft);
    return set_error(error, "cannot write %s.", archive);
}

static int run_submit(int argc, char **argv)
{
    g_autofree char *name = NULL;
    const GOptionEntry options[] = {
        {"name", 0, 0, G_OPTION_ARG_FILENAME, &name, "Your name or login in the class", "NAME"},
        {0}};
    bool were_named = false;
    g_autoptr(GPtrArray) exercises = command_exercises(argc, argv, options, &were_named);
    if (!exercises)
        return EXIT_TROUBLE;
    if (name && (!*name || *name == '.' || strchr(name, '/')))
        return command_fail("the name must not be empty, start with a dot or hold a slash.");
    g_autofree char *file = g_strconcat(name ? name : g_get_user_name(), ".tar.gz", NULL);
    g_autofree char *folder = g_build_filename(places()->workspace, "hand-in", NULL);
    g_autofree char *archive = g_build_filename(folder, file, NULL);
    g_autoptr(GError) error = NULL;
    g_mkdir(folder, 0777);
    if (!pack(exercises, were_named, archive, &error)) {
        g_rmdir(folder);
        return command_fail("%s", error->message);
    }
    terminal_print(PLAIN, "\nHand in %s\n", archive);
    return 0;
}

COMMAND("submit", "[3 | 3.1 | all]", "Pack your answers into one file to hand in", run_submit)
