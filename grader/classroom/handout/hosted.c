/* clbook hosted: packs the grader and one assignment for a service that runs it. The scripts that
 * it packs are in hosted/. */
#include "grader/classroom/commands.h"
#include "grader/classroom/grading/records.h"
#include "grader/classroom/handout/contents.h"
#include "grader/classroom/support/error.h"
#include "grader/course/places.h"

#include <stdio.h>

static const char DOCKERFILE[] =
    "# The image that Tango grades in. Start from the one that your Autolab uses, which must be\n"
    "# Debian 12, Ubuntu 22.04 or later.\n"
    "FROM autograding_image\n"
    "ADD autograde.tar /tmp/\n"
    "RUN apt-get update && apt-get install -y make && \\\n"
    "    make -C /tmp/grading/course setup WITH=\"%s class\" && rm -r /tmp/grading\n";

static bool is_needed_to_grade(const char *path, const Assignment *assignment)
{
    return is_grader_source(path, assignment) ||
           is_in_assigned_exercise(path, "solutions", assignment);
}

static bool add_script(Bundle *bundle, const char *prefix, const char *name, GError **error)
{
    g_autofree char *source =
        g_build_filename(places()->home, "grader/classroom/handout/hosted", name, NULL);
    g_autofree char *path = g_strconcat(prefix, name, NULL), *text = NULL;
    if (!g_file_get_contents(source, &text, NULL, error))
        return false;
    bundle_add_text(bundle, path, text, g_str_has_prefix(text, "#!"));
    return true;
}

/* The service has its own deadlines, so the late policy is left out. */
static char *course_file_text(const Assignment *assignment)
{
    g_autofree char *ids = assignment_ids(assignment);
    g_autofree char *seed = assignment->seed ? g_strdup(assignment->seed) : new_seed();
    GString *text = g_string_new(NULL);
    g_string_printf(
        text, "[assignment]\nformat=1\ntitle=%s\nexercises=%s\nseed=%s\nout-of=%f\n[weights]\n",
        assignment->title, ids, seed, assignment->scale);
    for (unsigned i = 0; i < assignment->tasks->len; i++) {
        const Task *task = assignment->tasks->pdata[i];
        g_string_append_printf(text, "%s=%f\n", task->id, task->weight);
    }
    return g_string_free(text, FALSE);
}

static bool add_grader(Bundle *bundle, const char *prefix, const Assignment *assignment,
                       GError **error)
{
    g_autofree char *course = g_strconcat(prefix, "course/", NULL);
    g_autofree char *path = g_strconcat(prefix, "course.ini", NULL);
    g_autofree char *text = course_file_text(assignment);
    bundle_add_text(bundle, path, text, false);
    return contents_add(bundle, course, is_needed_to_grade, assignment, error) &&
           add_script(bundle, prefix, "grade.sh", error);
}

static bool make_gradescope(const Assignment *assignment, const char *out, GError **error)
{
    g_autoptr(GPtrArray) bundle = bundle_new();
    g_autofree char *groups = g_strconcat(package_groups(assignment), " class\n", NULL);
    bundle_add_text(bundle, "packages", groups, false);
    if (!g_str_has_suffix(out, ".zip"))
        return set_error(error, "Gradescope takes a zip, so --out must end in .zip.");
    if (!add_grader(bundle, "", assignment, error) || !add_script(bundle, "", "setup.sh", error) ||
        !add_script(bundle, "", "run_autograder", error) ||
        !bundle_save_archive(bundle, out, error))
        return false;
    printf("Upload %s as the autograder, worth %g points. It holds the solutions and the seed.\n",
           out, full_marks(assignment));
    return true;
}

static bool make_autolab(const Assignment *assignment, const char *out, GError **error)
{
    g_autoptr(GPtrArray) outer = bundle_new(), inner = bundle_new();
    g_autofree char *tar = g_build_filename(out, "autograde.tar", NULL);
    g_autofree char *dockerfile = g_strdup_printf(DOCKERFILE, package_groups(assignment));
    bundle_add_text(outer, "Dockerfile", dockerfile, false);
    if (!add_grader(inner, "grading/", assignment, error) ||
        !add_script(outer, "", "autograde-Makefile", error) ||
        !bundle_save_folder(outer, out, error) || !bundle_save_archive(inner, tar, error))
        return false;
    printf(
        "%s is ready. It holds the solutions and the seed.\nIn Autolab, set the hand-in's name to "
        "handin.tar.gz, and add these problems:\n",
        out);
    for (unsigned i = 0; i < assignment->tasks->len; i++) {
        const Task *task = assignment->tasks->pdata[i];
        printf("  %-5s %g points\n", task->id, task_marks(task, assignment));
    }
    return true;
}

static bool make_github(const Assignment *assignment, const char *out, GError **error)
{
    g_autoptr(GPtrArray) bundle = bundle_new();
    g_autofree char *workflow = workflow_text(assignment);
    bundle_add_text(bundle, WORKFLOW_PATH, workflow, false);
    return bundle_save_folder(bundle, out, error) &&
           printf("Wrote %s/" WORKFLOW_PATH ".\n", out) > 0;
}

static int run_hosted(int argc, char **argv)
{
    static const struct {
        const char *name, *out;
        bool (*make)(const Assignment *, const char *out, GError **);
    } services[] = {{"gradescope", "autograder.zip", make_gradescope},
                    {"autolab", "autolab", make_autolab},
                    {"github", ".", make_github}};
    g_autofree char *chapters = NULL, *course = NULL, *out = NULL;
    const GOptionEntry options[] = {ASSIGNMENT_OPTIONS(&chapters, &course),
                                    {"out", 'o', 0, G_OPTION_ARG_FILENAME, &out,
                                     "The zip, folder or repository to write", "PATH"},
                                    {0}};
    if (!command_parse(&argc, &argv, options))
        return EXIT_TROUBLE;
    for (size_t i = 0; argc == 2 && i < G_N_ELEMENTS(services); i++) {
        if (!g_str_equal(argv[1], services[i].name))
            continue;
        g_autoptr(GError) error = NULL;
        g_autoptr(Assignment) assignment = assignment_load(course, chapters, &error);
        if (assignment && services[i].make(assignment, out ? out : services[i].out, &error))
            return 0;
        return command_refused(error);
    }
    return command_fail(
        "name gradescope, autolab or github, as in `clbook hosted gradescope --chapters 3`.");
}

COMMAND(HOSTED_COMMAND, run_hosted)
