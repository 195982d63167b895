#include "grader/classroom/intake/path_hints.h"

#include "grader/classroom/intake/definitions.h"
#include "grader/classroom/model/lms_names.h"
#include "grader/classroom/support/pattern.h"
#include "grader/classroom/support/words.h"
#include "grader/course/skeleton.h"
#include "grader/course/submission.h"

#include <string.h>

/* What browsers, Canvas, file managers and Notepad add to a name. */
static const char NAME[] =
    "^(.+?)(?:-\\d+|-[0-9a-f]{8}-[0-9a-f-]{27}| ?\\(\\d+\\)|(?: -)? copy(?: \\d+)?"
    "| \\d)*(\\.[a-z]+)(?:\\.txt)?$";
/* 3.1, ex3_1, exercise-03-1 */
#define NUMBER "(?:ex|exercise)?[-_ ]?(\\d\\d?)[-_.](\\d\\d?)"

static const char *known_name(const char *name)
{
    for (Part part = 0; part < PART_COUNT; part++)
        if (g_ascii_strcasecmp(part_file_name(part), name) == 0)
            return part_file_name(part);
    return NULL;
}

static const char *expected_name(const char *given)
{
    g_auto(GStrv) parts = match_groups(NAME, given);
    g_autofree char *bare = parts ? g_strconcat(parts[1], parts[2], NULL) : NULL;
    return bare ? known_name(bare) : NULL;
}

/* Reads 3.1-kernel.cl and kernel_3.1.cl. In kernel-3-1.cl the numbers could be Canvas's. */
static void read_numbered_name(const char *given, Clues *clues)
{
    g_auto(GStrv) parts = match_groups("^()" NUMBER "[-_ .]+(\\D.*)$", given);
    if (!parts)
        parts = match_groups("^(\\D+?)[-_ .]?(?:ex)?(\\d\\d?)[_.](\\d\\d?)(\\D.*)$", given);
    g_autofree char *rest = parts ? g_strconcat(parts[1], parts[4], NULL) : NULL;
    clues->name = rest ? expected_name(rest) : NULL;
    if (clues->name) {
        clues->chapter = whole_number(parts[2]);
        clues->number = whole_number(parts[3]);
    }
}

static bool read_exercise_folder(const char *part, Clues *clues)
{
    g_auto(GStrv) both = match_groups("^" NUMBER "(?:[-_ ]\\pL.*|\\.\\pL.*)?$", part);
    g_auto(GStrv) own = match_groups("^(?:([1-9])[-_ ]\\w.*|(?:ex|exercise)?[-_ ]?([1-9]))$", part);
    if (both) {
        clues->chapter = whole_number(both[1]);
        clues->number = whole_number(both[2]);
    } else if (own) {
        clues->number = whole_number(*own[1] ? own[1] : own[2]);
        const size_t stem = archive_stem_length(part);
        g_autofree char *name = g_strndup(part, stem ? stem : strlen(part));
        clues->folder = *own[1] ? squash(name) : NULL;
    }
    return both || own;
}

static int read_chapter_folder(const char *part)
{
    g_auto(GStrv) parts =
        match_groups("^(?:(\\d\\d)[-_ ]\\pL.*|(?:ch|chapter)[-_ ]?(\\d\\d?)(?:\\D.*)?)$", part);
    return parts ? whole_number(*parts[1] ? parts[1] : parts[2]) : 0;
}

static bool fit(const Clues *clues, int chapter, int number, const char *folder)
{
    if ((clues->chapter && clues->chapter != chapter) || (clues->number && clues->number != number))
        return false;
    g_autofree char *wanted = clues->folder && !clues->chapter ? squash(strchr(folder, '/')) : NULL;
    return !wanted || g_str_equal(clues->folder, wanted);
}

bool clues_allow(const Clues *clues, const Task *task)
{
    return fit(clues, task->chapter, task->number, task->folder);
}

static const Exercise *first_exercise(const Clues *clues)
{
    const GPtrArray *all = course_exercises(NULL);
    for (unsigned i = 0; i < all->len; i++) {
        const Exercise *exercise = all->pdata[i];
        if (fit(clues, (int)exercise->chapter, (int)exercise->number, exercise->path))
            return exercise;
    }
    return NULL;
}

/* A hosted grader has only some exercises, and still must not take 4.1's kernel for 4.2's. */
static bool lead_to_an_exercise(const Clues *clues)
{
    return first_exercise(clues) || (clues->chapter && clues->folder);
}

bool clues_are_belied(const Clues *clues, const char *code)
{
    const Exercise *exercise = clues->number ? first_exercise(clues) : NULL;
    g_autoptr(Submission) solution = exercise ? submission_of_course(exercise, NULL) : NULL;
    for (Part part = 0; solution && part < PART_COUNT; part++) {
        const char *text = solution->files[part].text;
        g_autofree char *skeleton = text ? skeleton_of(text) : NULL;
        if (skeleton && defines_functions_of(code, skeleton))
            return false;
    }
    return solution;
}

Clues clues_in(const char *path)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    const int last = (int)g_strv_length(parts) - 1;
    Clues clues = {.name = last < 0 ? NULL : expected_name(parts[last])};
    if (last >= 0 && !clues.name)
        read_numbered_name(parts[last], &clues);
    g_auto(GStrv) numbers =
        last < 0 || clues.name
            ? NULL
            : match_groups("(?<![\\d.])(\\d\\d?)\\.(\\d)(?!\\.?\\d)", parts[last]);
    if (numbers) {
        clues.chapter = whole_number(numbers[1]);
        clues.number = whole_number(numbers[2]);
    }
    for (int i = last - 1; i >= 0 && !clues.chapter; i--) {
        if (!clues.number && read_exercise_folder(parts[i], &clues))
            clues.set_aside = clues.folder && i < last - 1;
        else
            clues.chapter = read_chapter_folder(parts[i]);
    }
    /* With no chapter, "lab/2/kernel.cl" may as well be a second attempt. */
    if (!clues.chapter && !clues.folder)
        clues.number = 0;
    if (lead_to_an_exercise(&clues))
        return clues;
    clues_clear(&clues);
    return (Clues){.name = clues.name};
}

void clues_clear(Clues *clues)
{
    g_free(clues->folder);
}

bool could_hold_work(const char *path)
{
    return matches("(^|/)(exercises|\\d[^/]*)$", path);
}
