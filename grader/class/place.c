#include "place.h"

#include "pattern.h"
#include "words.h"

#include <string.h>

/* What browsers, Canvas, file managers and Notepad add to a name. */
static const char NAME[] =
    "^(.+?)(?:-\\d+|-[0-9a-f]{8}-[0-9a-f-]{27}| ?\\(\\d+\\)|(?: -)? copy(?: \\d+)?"
    "| \\d)*(\\.[a-z]+)(?:\\.txt)?$";
/* 3.1, ex3_1, exercise-03-1 */
#define NUMBER "(?:ex|exercise)?[-_ ]?(\\d\\d?)[-_.](\\d\\d?)"

static const TaskFile *task_file(const Task *task, const char *name)
{
    for (unsigned i = 0; i < task->files->len; i++)
        if (g_ascii_strcasecmp(((TaskFile *)task->files->pdata[i])->name, name) == 0)
            return task->files->pdata[i];
    return NULL;
}

static const char *known_name(const Assignment *assignment, const char *name)
{
    for (unsigned i = 0; i < assignment->tasks->len; i++) {
        const TaskFile *file = task_file(assignment->tasks->pdata[i], name);
        if (file)
            return file->name;
    }
    return NULL;
}

static const char *expected_name(const Assignment *assignment, const char *given)
{
    const char *exact = known_name(assignment, given);
    g_auto(GStrv) parts = exact ? NULL : match_groups(NAME, given);
    g_autofree char *bare = parts ? g_strconcat(parts[1], parts[2], NULL) : NULL;
    return bare ? known_name(assignment, bare) : exact;
}

typedef struct {
    int chapter, number; /* 0 where the path does not say */
    const char *folder;  /* the exercise's folder, if it is named as the course names them */
} Clues;

/* Reads 3.1-kernel.cl and kernel_3.1.cl. In kernel-3-1.cl the numbers could be Canvas's. */
static const char *numbered_name(const Assignment *assignment, const char *given, Clues *clues)
{
    g_auto(GStrv) parts = match_groups("^()" NUMBER "[-_ .]+(\\D.*)$", given);
    if (!parts)
        parts = match_groups("^(\\D+?)[-_ .]?(?:ex)?(\\d\\d?)[_.](\\d\\d?)(\\D.*)$", given);
    g_autofree char *rest = parts ? g_strconcat(parts[1], parts[4], NULL) : NULL;
    const char *name = rest ? expected_name(assignment, rest) : NULL;
    if (name)
        *clues = (Clues){whole_number(parts[2]), whole_number(parts[3]), NULL};
    return name;
}

static bool read_exercise_folder(const char *part, Clues *clues)
{
    g_auto(GStrv) both = match_groups("^" NUMBER "(?:[-_ ]\\pL.*|\\.\\pL.*)?$", part);
    g_auto(GStrv) own = match_groups("^(?:([1-9])[-_ ]\\w.*|(?:ex|exercise)?[-_ ]?([1-9]))$", part);
    if (both)
        *clues = (Clues){whole_number(both[1]), whole_number(both[2]), NULL};
    else if (own)
        *clues = (Clues){0, whole_number(*own[1] ? own[1] : own[2]), *own[1] ? part : NULL};
    return both || own;
}

static int read_chapter_folder(const char *part)
{
    g_auto(GStrv) parts =
        match_groups("^(?:(\\d\\d)[-_ ]\\pL.*|(?:ch|chapter)[-_ ]?(\\d\\d?)(?:\\D.*)?)$", part);
    return parts ? whole_number(*parts[1] ? parts[1] : parts[2]) : 0;
}

static bool fits(const Task *task, const char *name, const Clues *clues)
{
    if (!task_file(task, name) || (clues->chapter && clues->chapter != task->chapter) ||
        (clues->number && clues->number != task->number))
        return false;
    if (clues->chapter || !clues->folder)
        return true;
    g_autofree char *given = g_strndup(clues->folder, archive_stem_length(clues->folder)
                                                          ? archive_stem_length(clues->folder)
                                                          : strlen(clues->folder));
    g_autofree char *found = squash(given);
    g_autofree char *wanted = squash(strchr(task->folder, '/'));
    return g_str_equal(found, wanted);
}

bool place_by_path(Candidate *candidate, const Assignment *assignment)
{
    g_auto(GStrv) parts = g_strsplit(candidate->path, "/", -1);
    const int last = (int)g_strv_length(parts) - 1;
    Clues clues = {0};
    candidate->name = last < 0 ? NULL : expected_name(assignment, parts[last]);
    if (last >= 0 && !candidate->name)
        candidate->name = numbered_name(assignment, parts[last], &clues);
    if (!candidate->name)
        return false;
    for (int i = last - 1; i >= 0 && !clues.chapter; i--) {
        if (!clues.number && read_exercise_folder(parts[i], &clues))
            candidate->set_aside = clues.folder && i < last - 1;
        else
            clues.chapter = read_chapter_folder(parts[i]);
    }
    /* With no chapter, "lab/2/kernel.cl" may as well be a second attempt. */
    if (!clues.chapter && !clues.folder)
        clues.number = 0;
    int count = 0;
    for (unsigned i = 0; i < assignment->tasks->len; i++)
        if (fits(assignment->tasks->pdata[i], candidate->name, &clues))
            candidate->task = count++ ? NULL : assignment->tasks->pdata[i];
    return count > 0;
}

/* Whether `text` defines each function that the skeleton does, with as many parameters. */
static bool has_same_functions(const char *text, const char *skeleton)
{
    g_autoptr(GRegex) definition = g_regex_new(
        "^(?!static|inline)\\w[^;{}#]*?(\\w+)\\(([^()]*)\\)\\s*\\{", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    bool same = g_regex_match(definition, skeleton, 0, &match);
    for (; same && g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *list = g_match_info_fetch(match, 2);
        g_auto(GStrv) parameters = g_strsplit(list, ",", -1);
        g_autofree char *pattern =
            g_strdup_printf("\\b%s\\s*\\((?:[^,;{}]{0,300}+,){%u}[^,;{}]{0,300}+\\{", name,
                            MAX(g_strv_length(parameters), 1) - 1);
        same = g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
    }
    return same;
}

/* A skeleton's first line says which exercise it is. */
static bool has_same_heading(const char *text, const char *skeleton)
{
    g_autofree char *heading = g_strndup(skeleton, strcspn(skeleton, "\n"));
    return strstr(text, heading);
}

static const Task *only_task_where(const Assignment *assignment, const char *name, const char *text,
                                   bool needs_heading)
{
    const Task *found = NULL;
    int count = 0;
    for (unsigned i = 0; i < assignment->tasks->len; i++) {
        const TaskFile *file = task_file(assignment->tasks->pdata[i], name);
        if (file && has_same_functions(text, file->skeleton) &&
            (!needs_heading || has_same_heading(text, file->skeleton)))
            found = count++ ? NULL : assignment->tasks->pdata[i];
    }
    return found;
}

void place_by_text(Candidate *candidate, const Assignment *assignment, const char *text)
{
    if (!candidate->task)
        candidate->task = only_task_where(assignment, candidate->name, text, false);
    if (!candidate->task)
        candidate->task = only_task_where(assignment, candidate->name, text, true);
    if (candidate->task)
        candidate->is_skeleton =
            g_str_equal(text, task_file(candidate->task, candidate->name)->skeleton);
}

bool could_hold_work(const char *path)
{
    return matches("(^|/)(exercises|\\d[^/]*)$", path);
}
