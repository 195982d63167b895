#include "contents.h"

#include "course/places.h"
#include "pattern.h"

#include <stdlib.h>
#include <string.h>

enum { VIDEO_CHAPTER = 5 };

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

/* A part of the build belongs to the grader if it adds to that target or to a suite. */
static bool builds_grader(const char *path)
{
    g_autofree char *whole = g_build_filename(places()->home, path, NULL), *rules = NULL;
    return matches("^mk/(base|setup|student|instructors)\\.mk$", path) ||
           (g_file_get_contents(whole, &rules, NULL, NULL) &&
            matches("\\ngrader:|\\$\\(BUILD\\)/suites/", rules));
}

bool is_grader_source(const char *path, const Assignment *assignment)
{
    if (g_str_has_prefix(path, "grader/suites/"))
        return is_in_assigned_exercise(path, "grader/suites", assignment);
    /* Chapter 5's suites draw their clips with the stacker's sample scene. */
    if (matches("^(mk/video\\.mk|stacker(/sample(/.*)?)?)$", path))
        return is_assigned(assignment, VIDEO_CHAPTER, 0);
    if (g_str_has_prefix(path, "mk/"))
        return builds_grader(path);
    return matches("^(Makefile|LICENSE.*|mk|(grader|scripts)(/.*)?)$", path);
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
    return is_assigned(assignment, VIDEO_CHAPTER, 0) ? "cpu oclgrind video" : "cpu oclgrind";
}
