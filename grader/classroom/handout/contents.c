#include "grader/classroom/handout/contents.h"

#include "grader/classroom/support/error.h"
#include "grader/classroom/support/pattern.h"
#include "grader/course/places.h"

#include <stdlib.h>
#include <string.h>

enum { VIDEO_CHAPTER = 5 };
static const char BY_CHAPTER[] = "^(grader/suites|chapters/examples)/.*\\.[ch]$";

static const char *name_after(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

static bool is_assigned(const Assignment *assignment, int chapter, int number)
{
    for (unsigned i = 0; i < assignment->tasks->len; i++) {
        const Task *task = assignment->tasks->pdata[i];
        if (task->chapter == chapter && (!number || task->number == number))
            return true;
    }
    return false;
}

bool needs_video(const Assignment *assignment)
{
    return is_assigned(assignment, VIDEO_CHAPTER, 0);
}

bool is_in_assigned_chapter(const char *path, const char *folder, const Assignment *assignment)
{
    const char *name = name_after(path, folder);
    return name && is_assigned(assignment, atoi(name), 0);
}

bool is_in_assigned_exercise(const char *path, const char *folder, const Assignment *assignment)
{
    const char *name = name_after(path, folder);
    if (!name)
        return g_str_equal(path, folder);
    /* Names with no number are shared by a chapter's exercises, or by all. */
    const char *inner = strchr(name, '/');
    return !g_ascii_isdigit(*name) ||
           is_assigned(assignment, atoi(name), inner ? atoi(inner + 1) : 0);
}

bool is_grader_source(const char *path, const Assignment *assignment)
{
    if (g_str_has_prefix(path, "grader/suites/"))
        return is_in_assigned_exercise(path, "grader/suites", assignment);
    /* Chapter 5's suites draw their clips with the stacker's sample scene. */
    if (matches("^(mk/video\\.mk|stacker(/sample(/.*)?)?)$", path))
        return needs_video(assignment);
    if (g_str_has_prefix(path, "mk/"))
        return matches("^mk/(base|setup|grader|doctor|runner|sandbox|profile|suites|student|"
                       "instructors)\\.mk$",
                       path);
    return matches("^(Makefile|LICENSE.*|mk|(grader|scripts)(/.*)?)$", path);
}

/* Does nothing if the bundle has that file of the course already, or there is none. */
static bool borrow(Bundle *bundle, const char *prefix, const char *name, GError **error)
{
    g_autofree char *source = g_build_filename(places()->home, name, NULL);
    g_autofree char *path = g_strconcat(prefix, name, NULL);
    return bundle_find(bundle, path) || !g_file_test(source, G_FILE_TEST_IS_REGULAR) ||
           bundle_add_file(bundle, path, source, error);
}

/* A suite or an example may include a header of another chapter's, and then needs its C file too.
 * Nothing else is followed, so that no include can bring in a solution. */
static bool borrow_included(Bundle *bundle, const char *prefix, const Member *member,
                            GError **error)
{
    g_autofree char *from = g_strconcat("/", member->path + strlen(prefix), "/..", NULL);
    g_auto(GStrv) lines = g_strsplit(member->bytes->str, "\n", 0);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) included = match_groups("^#include \"(.+)\\.h\"", *line);
        if (!included)
            continue;
        const char *base = g_str_has_prefix(included[1], "suites/") ? "/grader" : from;
        g_autofree char *stem = g_canonicalize_filename(included[1], base);
        g_autofree char *header = g_strconcat(stem + 1, ".h", NULL);
        g_autofree char *source = g_strconcat(stem + 1, ".c", NULL);
        if (matches(BY_CHAPTER, header) &&
            (!borrow(bundle, prefix, header, error) || !borrow(bundle, prefix, source, error)))
            return false;
    }
    return true;
}

bool contents_add(Bundle *bundle, const char *prefix, BundleFilter *wanted,
                  const Assignment *assignment, GError **error)
{
    g_autofree char *source = g_build_filename(places()->home, "grader", "command", "main.c", NULL);
    if (!g_file_test(source, G_FILE_TEST_EXISTS))
        return set_error(error,
                         "this needs the course's source. Run it in a checkout of the course.");
    const unsigned first = bundle->len;
    if (!bundle_add_folder(bundle, prefix, places()->home, wanted, assignment, error))
        return false;
    /* The list grows, so what is borrowed is read in its turn. */
    for (unsigned i = first; i < bundle->len; i++) {
        const Member *member = bundle->pdata[i];
        if (matches(BY_CHAPTER, member->path + strlen(prefix)) &&
            !borrow_included(bundle, prefix, member, error))
            return false;
    }
    return true;
}

double task_marks(const Task *task, const Assignment *assignment)
{
    return task->max_points * task->weight * full_marks(assignment) / assignment_points(assignment);
}

char *workflow_text(const Assignment *assignment)
{
    g_autofree char *ids = assignment_ids(assignment);
    return g_strdup_printf(
        "# Checks the assignment on every push. Marks come from the instructor's own run.\n"
        "name: Check\n"
        "on: [push, workflow_dispatch]\n"
        "permissions:\n"
        "  contents: read\n"
        "jobs:\n"
        "  check:\n"
        "    runs-on: ubuntu-24.04\n"
        "    timeout-minutes: 20\n"
        "    steps:\n"
        "      - uses: actions/checkout@v4\n"
        "      - run: make setup WITH=\"%s\"\n"
        "      - run: make check CH=%s\n",
        package_groups(assignment), ids);
}

const char *package_groups(const Assignment *assignment)
{
    return needs_video(assignment) ? "cpu oclgrind video" : "cpu oclgrind";
}
