/* clbook reset: brings a skeleton back, after keeping a copy of the student's work. */

#include "common/files.h"
#include "grader/cli/grading.h"
#include "grader/course/places.h"
#include "grader/report/terminal.h"

#include <errno.h>
#include <string.h>

/* The copy must be on the disk before the work is replaced. */
#define SAFELY (G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE)

static char *new_copy_folder(const Exercise *exercise, GError **error)
{
    g_autofree char *parent = g_build_filename(places()->workspace, "saved", exercise->path, NULL);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *name = g_date_time_format(now, "%Y-%m-%d-%H%M%S-XXXXXX");
    g_autofree char *folder = g_build_filename(parent, name, NULL);
    if (g_mkdir_with_parents(parent, 0777) == 0 && g_mkdtemp_full(folder, 0777))
        return g_steal_pointer(&folder);
    set_error(error, "cannot make %s: %s", parent, g_strerror(errno));
    return NULL;
}

/* `*copies` is made when it is first needed. */
static bool reset_file(const Exercise *exercise, const char *path, const char *skeleton,
                       char **copies, GError **error)
{
    g_autofree char *work = NULL;
    size_t size = 0;
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_get_contents(path, &work, &size, error))
        return false;
    if (work && size == strlen(skeleton) && g_str_equal(work, skeleton))
        return true;
    if (work) {
        if (!*copies && !(*copies = new_copy_folder(exercise, error)))
            return false;
        g_autofree char *name = g_path_get_basename(path);
        g_autofree char *copy = g_build_filename(*copies, name, NULL);
        if (!g_file_set_contents_full(copy, work, size, SAFELY, 0666, error))
            return false;
    }
    return save_file(path, skeleton, -1, error);
}

static bool reset(const Exercise *exercise, GError **error)
{
    g_autoptr(Submission) solution = submission_of_course(exercise, error);
    g_autofree char *copies = NULL;
    for (Part part = 0; solution && part < PART_COUNT; part++) {
        if (solution->files[part].state == FILE_NONE)
            continue;
        g_autofree char *path = submission_path(exercise, progress_folder(), part);
        g_autofree char *skeleton = skeleton_of(solution->files[part].text);
        if (!reset_file(exercise, path, skeleton, &copies, error))
            return false;
    }
    if (solution)
        terminal_print(PLAIN, "%s is a skeleton again.\n", exercise->id);
    if (copies)
        terminal_print(PLAIN, "  Your work is kept in %s\n", copies);
    return solution != NULL;
}

static int run_reset(int argc, char **argv)
{
    bool was_named;
    g_autoptr(GPtrArray) exercises = command_exercises(argc, argv, NULL, &was_named);
    if (!exercises)
        return EXIT_TROUBLE;
    if (!was_named)
        return command_fail("name what to reset, as in `make reset CH=3 EX=1`.");
    g_autoptr(GError) error = NULL;
    for (size_t i = 0; i < exercises->len; i++)
        if (!reset(exercises->pdata[i], &error))
            return command_fail("%s. Nothing of yours was lost.", error->message);
    return 0;
}

COMMAND("reset", "3.1", "Restore a skeleton, and keep a copy of your work", run_reset)
