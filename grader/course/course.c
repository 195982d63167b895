#include "grader/course/course.h"

#include "grader/course/places.h"
#include "grader/course/settings.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

char *exercise_file(const Exercise *exercise, const char *name)
{
    return g_strconcat(places()->home, "/solutions/", exercise->path, "/", name, NULL);
}

char *exercise_reading(const Exercise *exercise, const char *kind, const char *file)
{
    g_autofree char *key = g_strconcat("read-", kind, NULL);
    char *heading = g_key_file_get_string(exercise->manifest, "exercise", key, NULL);
    if (!heading && file && g_str_has_suffix(file, ".c"))
        heading = g_key_file_get_string(exercise->manifest, "exercise", "read-host", NULL);
    return heading ? heading : g_strdup(exercise->read);
}

/* Keeps the first fault. */
static void note_problem(Exercise *exercise, const char *fault)
{
    if (!exercise->problem)
        exercise->problem = g_strdup_printf("solutions/%s/exercise.ini: %s", exercise->path, fault);
}

static char *required_text(Exercise *exercise, const char *key, const char *stand_in)
{
    g_autofree char *text = g_key_file_get_string(exercise->manifest, "exercise", key, NULL);
    if (text && *text)
        return g_steal_pointer(&text);
    g_autofree char *fault = g_strconcat("[exercise] has no ", key, NULL);
    note_problem(exercise, fault);
    return g_strdup(stand_in);
}

static void read_manifest(Exercise *exercise)
{
    g_autofree char *path = exercise_file(exercise, "exercise.ini");
    g_autoptr(GError) error = NULL;
    exercise->manifest = settings_read(path, &error);
    if (!exercise->manifest) {
        note_problem(exercise, error->message);
        exercise->manifest = g_key_file_new();
    }
    exercise->title = required_text(exercise, "title", exercise->path);
    g_autofree char *points = required_text(exercise, "points", "");
    gint64 whole = 0;
    if (!g_ascii_string_to_signed(g_strstrip(points), 10, 1, 1000, &whole, NULL))
        note_problem(exercise, "points must be a whole number from 1 to 1000");
    exercise->points = (int)whole;
    exercise->read = required_text(exercise, "read", "");
    const char *const hint_keys[HINT_COUNT] = {"hint1", "hint2", "hint3"};
    for (size_t i = 0; i < HINT_COUNT; i++)
        exercise->hints[i] = required_text(exercise, hint_keys[i], "");
    exercise->why = required_text(exercise, "why", "");
    exercise->symptom = g_key_file_get_string(exercise->manifest, "exercise", "symptom", NULL);
    exercise->is_repair =
        exercise->symptom || g_key_file_get_boolean(exercise->manifest, "exercise", "repair", NULL);
}

static Exercise *exercise_new(const char *chapter_folder, const char *folder)
{
    Exercise *exercise = g_new0(Exercise, 1);
    exercise->chapter = g_ascii_strtoull(chapter_folder, NULL, 10);
    exercise->number = g_ascii_strtoull(folder, NULL, 10);
    exercise->id = g_strdup_printf("%u.%u", exercise->chapter, exercise->number);
    exercise->chapter_folder = g_strdup(chapter_folder);
    exercise->path = g_build_filename(chapter_folder, folder, NULL);
    read_manifest(exercise);
    return exercise;
}

static int by_number(const void *left, const void *right)
{
    const Exercise *a = *(Exercise *const *)left, *b = *(Exercise *const *)right;
    return a->chapter != b->chapter ? (int)a->chapter - (int)b->chapter
                                    : (int)a->number - (int)b->number;
}

static void read_chapter(GPtrArray *exercises, const char *suites, const char *name)
{
    g_autofree char *path = g_build_filename(suites, name, NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *file; folder && (file = g_dir_read_name(folder));)
        if (g_ascii_isdigit(*file))
            g_ptr_array_add(exercises, exercise_new(name, file));
}

const GPtrArray *course_exercises(GError **error)
{
    static GPtrArray *all;
    if (all)
        return all;
    g_autofree char *suites = g_build_filename(places()->home, "solutions", NULL);
    g_autoptr(GDir) folder = g_dir_open(suites, 0, error);
    if (!folder)
        return NULL;
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (const char *name; (name = g_dir_read_name(folder));)
        read_chapter(found, suites, name);
    g_ptr_array_sort(found, by_number);
    return all = g_steal_pointer(&found);
}

/* Whether `name` means the folder "03-vector-add": by its number, its topic, or both. */
static bool names_folder(const char *name, const char *folder)
{
    guint64 number;
    if (g_ascii_string_to_unsigned(name, 10, 0, G_MAXINT, &number, NULL))
        return number == g_ascii_strtoull(folder, NULL, 10);
    const char *dash = strchr(folder, '-');
    return g_ascii_strcasecmp(name, folder) == 0 || (dash && !g_ascii_strcasecmp(name, dash + 1));
}

static void explain_choices(const GPtrArray *all, const char *chapter, const char *number,
                            GError **error)
{
    g_autoptr(GString) exercises = g_string_new(NULL);
    g_autoptr(GString) chapters = g_string_new(NULL);
    for (size_t i = 0; i < all->len; i++) {
        const Exercise *exercise = all->pdata[i];
        if (names_folder(chapter, exercise->chapter_folder))
            g_string_append_printf(exercises, "\n  %-5s %s", exercise->id, exercise->title);
        if (i == 0 || ((Exercise *)all->pdata[i - 1])->chapter != exercise->chapter)
            g_string_append_printf(chapters, "\n  %2u  %s", exercise->chapter,
                                   exercise->chapter_folder + strlen("00-"));
    }
    if (exercises->len)
        g_set_error(error, COURSE_ERROR, 0, "chapter %s has no exercise \"%s\". It has:%s", chapter,
                    number, exercises->str);
    else if (*chapter)
        g_set_error(error, COURSE_ERROR, 0, "there is no chapter \"%s\". The chapters are:%s",
                    chapter, chapters->str);
    else
        g_set_error(error, COURSE_ERROR, 0, "name a chapter too, as in CH=3 EX=1. They are:%s",
                    chapters->str);
}

static bool select_one(GPtrArray *chosen, const GPtrArray *all, const char *name, GError **error)
{
    g_auto(GStrv) parts = g_strsplit_set(name, "./", 2);
    const char *chapter = parts[0] ? parts[0] : "", *number = parts[0] ? parts[1] : NULL;
    bool found = false;
    for (size_t i = 0; i < all->len; i++) {
        Exercise *exercise = all->pdata[i];
        if (g_str_equal(name, "all") ||
            (names_folder(chapter, exercise->chapter_folder) &&
             (!number || names_folder(number, strchr(exercise->path, '/') + 1)))) {
            found = true;
            if (!g_ptr_array_find(chosen, exercise, NULL))
                g_ptr_array_add(chosen, exercise);
        }
    }
    if (!found)
        explain_choices(all, chapter, number, error);
    return found;
}

GPtrArray *course_find(const char *names, GError **error)
{
    const GPtrArray *all = course_exercises(error);
    if (!all)
        return NULL;
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    g_auto(GStrv) each = g_strsplit(*names ? names : ".", ",", 0);
    for (char **name = each; *name; name++)
        if (!select_one(chosen, all, g_strstrip(*name), error))
            return NULL;
    return g_steal_pointer(&chosen);
}

bool exercise_is_sound(const Exercise *exercise, GError **error)
{
    if (exercise->problem)
        g_set_error_literal(error, COURSE_ERROR, 0, exercise->problem);
    return !exercise->problem;
}

GPtrArray *course_select(const char *names, GError **error)
{
    g_autoptr(GPtrArray) chosen = course_find(names, error);
    for (size_t i = 0; chosen && i < chosen->len; i++)
        if (!exercise_is_sound(chosen->pdata[i], error))
            return NULL;
    return g_steal_pointer(&chosen);
}
