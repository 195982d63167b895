/* clbook skeletons: writes the files that students start from, for the course's authors. */
#include "grader/command/command.h"

#include "common/files.h"
#include "grader/course/submission.h"

#include <stdlib.h>

static bool write_skeletons(const Exercise *exercise, const char *root, GError **error)
{
    g_autoptr(Submission) solution = submission_of_course(exercise, error);
    if (!solution)
        return false;
    for (Part part = 0; part < PART_COUNT; part++) {
        if (solution->files[part].state == FILE_NONE)
            continue;
        g_autofree char *path = submission_path(exercise, root, part);
        g_autofree char *skeleton = skeleton_of(solution->files[part].text);
        if (!save_file(path, skeleton, -1, error))
            return false;
    }
    return true;
}

static int run_skeletons(int argc, char **argv)
{
    if (!command_parse(&argc, &argv, NULL))
        return EXIT_TROUBLE;
    if (argc != 2 || g_file_test(argv[1], G_FILE_TEST_EXISTS))
        return command_fail("name one folder that does not exist yet.");
    g_autoptr(GError) error = NULL;
    const GPtrArray *exercises = course_exercises(&error);
    for (size_t i = 0; !error && i < exercises->len; i++)
        write_skeletons(exercises->pdata[i], argv[1], &error);
    return error ? command_fail("%s", error->message) : EXIT_SUCCESS;
}

COMMAND("skeletons", "NEW_DIR", "Write every exercise's skeleton into a new folder", run_skeletons)
