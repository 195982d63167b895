/* clbook handout: a copy of the course for students, with chosen exercises and no solutions. */
#include "grader/classroom/commands.h"
#include "grader/classroom/handout/book.h"
#include "grader/classroom/handout/contents.h"
#include "grader/classroom/handout/guide.h"
#include "grader/classroom/support/files.h"
#include "grader/classroom/support/pattern.h"
#include "grader/course/places.h"
#include "grader/course/sealed.h"
#include "grader/course/settings.h"
#include "grader/course/skeleton.h"

#include <stdio.h>

static bool is_support(const char *path, const Assignment *assignment G_GNUC_UNUSED)
{
    return matches("^solutions(/support(/.*)?)?$", path);
}

/* A list of what goes in, so that nothing new in the course can slip in unnoticed. */
static bool is_for_students(const char *path, const Assignment *assignment)
{
    if (matches("^grader/(class|cli/(class|init|update|skeletons)\\.c)$", path))
        return false;
    const char *const by_chapter[] = {"chapters", "chapters/examples", "chapters/figures"};
    for (size_t i = 0; i < G_N_ELEMENTS(by_chapter); i++)
        if (g_str_equal(path, by_chapter[i]) ||
            is_in_assigned_chapter(path, by_chapter[i], assignment))
            return true;
    return is_grader_source(path, assignment) || is_support(path, assignment) ||
           matches("^mk/(examples\\.mk|help\\.txt)$", path) ||
           matches("^chapters/(examples/[^/]*\\.s?h|figures/play-.*)$", path) ||
           matches("^docs(/(install|troubleshooting|errors|findings|api|glossary|commands|sandbox|"
                   "profiling|json)\\.md)?$",
                   path);
}

/* The third hint is nearly the answer. The book's tools take it out of the lesson. */
static bool withhold_last_hint(Bundle *bundle, const Task *task, GError **error)
{
    g_autofree char *path = g_strconcat("grader/suites/", task->folder, ".ini", NULL);
    GString *manifest = bundle_find(bundle, path);
    g_autofree char *source = g_build_filename(places()->home, path, NULL);
    g_autoptr(GKeyFile) keys = settings_read(source, error);
    if (!keys)
        return false;
    g_key_file_set_string(keys, "exercise", "hint3", "For more than this, ask your instructor.");
    g_autofree char *text = g_key_file_to_data(keys, NULL, NULL);
    g_string_assign(manifest, text);
    return true;
}

/* Skeletons are made afresh, since the instructor may have worked in exercises/. */
static bool add_exercise(Bundle *bundle, const Task *task, GError **error)
{
    g_autoptr(GPtrArray) chosen = course_select(task->id, error);
    g_autoptr(Submission) solution = chosen ? submission_of_course(chosen->pdata[0], error) : NULL;
    for (Part part = 0; solution && part < PART_COUNT; part++) {
        const char *text = solution->files[part].text;
        if (!text)
            continue;
        g_autofree char *path =
            g_build_filename("exercises", task->folder, part_file_name(part), NULL);
        g_autofree char *skeleton = skeleton_of(text);
        g_autofree char *name = sealed_name(chosen->pdata[0], part), *sealed = seal(text);
        bundle_add_text(bundle, path, skeleton, false);
        bundle_add_text(bundle, name, sealed, false);
    }
    return solution;
}

static bool fill_draft(Bundle *bundle, const Assignment *assignment, bool keep_hints,
                       GError **error)
{
    if (!contents_add(bundle, "", is_for_students, assignment, error))
        return false;
    /* The grader keeps a copy of the helper headers that a student's edits do not reach. */
    bundle_replace_everywhere(bundle, "solutions/support", "grader/support");
    if (!contents_add(bundle, "", is_support, assignment, error))
        return false;
    bundle_replace_everywhere(bundle, "solutions/support", "exercises/support");
    for (unsigned i = 0; i < assignment->tasks->len; i++) {
        const Task *task = assignment->tasks->pdata[i];
        if (!add_exercise(bundle, task, error) ||
            (!keep_hints && !withhold_last_hint(bundle, task, error)))
            return false;
    }
    return handout_add_guide(bundle, assignment, error);
}

static bool fill_handout(Bundle *bundle, const Assignment *assignment, bool keep_hints,
                         GError **error)
{
    g_autoptr(GPtrArray) draft = bundle_new();
    if (!fill_draft(draft, assignment, keep_hints, error) ||
        !handout_add_with_book(bundle, draft, keep_hints, error))
        return false;
    g_autofree char *workflow = workflow_text(assignment);
    g_autofree char *ignore_path = g_build_filename(places()->home, ".gitignore", NULL);
    g_autofree char *ignored = NULL;
    g_file_get_contents(ignore_path, &ignored, NULL, NULL);
    bundle_add_text(bundle, ".gitignore", ignored ? ignored : "/build/\n", false);
    bundle_add_text(bundle, WORKFLOW_PATH, workflow, false);
    return true;
}

static int run_handout(int argc, char **argv)
{
    g_autofree char *chapters = NULL, *course = NULL, *out = NULL;
    gboolean keep_hints = FALSE;
    const GOptionEntry options[] = {
        ASSIGNMENT_OPTIONS(&chapters, &course),
        {"out", 'o', G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &out, NULL, NULL},
        {"keep-hints", 0, 0, G_OPTION_ARG_NONE, &keep_hints, "Keep each exercise's last hint",
         NULL},
        {0}};
    if (!command_parse(&argc, &argv, options))
        return EXIT_TROUBLE;
    const char *folder = out ? out : argv[1];
    g_autoptr(GPtrArray) present = folder ? list_folder(folder, NULL) : NULL;
    if (argc != (out ? 1 : 2) || (present && present->len > 0))
        return command_fail(
            "name one new or empty folder, as in `clbook handout lab1 --chapters 3`.");
    g_autoptr(GError) error = NULL;
    g_autoptr(Assignment) assignment = assignment_load(course, chapters, &error);
    g_autoptr(GPtrArray) bundle = bundle_new();
    if (!assignment || !fill_handout(bundle, assignment, keep_hints, &error) ||
        !bundle_save_folder(bundle, folder, &error))
        return command_refused(error);
    printf("%s is ready for students. docs/hosting.md says what a determined one could dig out.\n",
           folder);
    return 0;
}

COMMAND(HANDOUT_COMMAND, run_handout)
