#include "grader/classroom/intake/identify.h"

#include "grader/classroom/intake/definitions.h"
#include "grader/classroom/support/pattern.h"
#include "grader/course/submission.h"

#include <string.h>

/* What an editor, a patch or `make update` calls its copy of a file. */
static const char BACKUP[] = "\\.cl?(~|\\.(bak|old|orig|new|save))+$";

/* Files that may quote an answer, but cannot be compiled as one. */
static const char WRAPPER[] = "\\.(md|html?|ipynb|json|tex|xml|svg|patch|diff|log|py|sh|ini|rtf)$";

typedef struct {
    const Assignment *assignment;
    const Clues *clues;
    const char *text, *code;
} Placing;

typedef bool Test(const Placing *placing, const TaskFile *file);

static const TaskFile *file_named(const GPtrArray *files, const char *name)
{
    for (unsigned i = 0; name && i < files->len; i++)
        if (g_str_equal(((TaskFile *)files->pdata[i])->name, name))
            return files->pdata[i];
    return NULL;
}

static bool defines_it(const Placing *placing, const TaskFile *file)
{
    return defines_functions_of(placing->code, file->skeleton);
}

/* A skeleton's first line says which exercise it is. */
static bool has_its_heading(const Placing *placing, const TaskFile *file)
{
    g_autofree char *heading = g_strndup(file->skeleton, strcspn(file->skeleton, "\n"));
    return strstr(placing->text, heading);
}

static bool is_untouched(const Placing *placing, const TaskFile *file)
{
    return code_is_same(placing->text, file->skeleton);
}

static bool is_solution(const Placing *placing, const TaskFile *file)
{
    return code_is_same(placing->text, file->solution);
}

/* Those of `tasks` that the path allows, and whose file of this name passes the test, if any. */
static GPtrArray *tasks_where(const Placing *placing, const GPtrArray *tasks, const char *name,
                              Test *test)
{
    GPtrArray *found = g_ptr_array_new();
    for (unsigned i = 0; i < tasks->len; i++) {
        Task *task = tasks->pdata[i];
        const TaskFile *file = file_named(task->files, name);
        if (clues_allow(placing->clues, task) && (!name || file) && (!test || test(placing, file)))
            g_ptr_array_add(found, task);
    }
    return found;
}

/* Keeps only the tasks that pass the test, unless none does. */
static bool narrow(Candidate *candidate, const Placing *placing, Test *test)
{
    g_autoptr(GPtrArray) passed = tasks_where(placing, candidate->tasks, candidate->name, test);
    if (passed->len > 0) {
        g_ptr_array_set_size(candidate->tasks, 0);
        g_ptr_array_extend(candidate->tasks, passed, NULL, NULL);
    }
    return passed->len > 0;
}

static Candidate *claim(const Placing *placing, Role role, const char *name, Test *test)
{
    g_autoptr(GPtrArray) tasks = tasks_where(placing, placing->assignment->tasks, name, test);
    if (tasks->len == 0)
        return NULL;
    Candidate *candidate = g_new(Candidate, 1);
    *candidate = (Candidate){.name = name,
                             .tasks = g_steal_pointer(&tasks),
                             .role = role,
                             .set_aside = placing->clues->set_aside};
    if (role != ROLE_STRAY) {
        candidate->defines_function = narrow(candidate, placing, defines_it);
        candidate->is_skeleton = narrow(candidate, placing, is_untouched);
        narrow(candidate, placing, has_its_heading);
        g_autoptr(GPtrArray) solved = tasks_where(placing, candidate->tasks, name, is_solution);
        candidate->is_solution = solved->len > 0;
    }
    return candidate;
}

/* A file that holds both a kernel and a host can be graded as neither. */
static Candidate *claim_by_functions(const Placing *placing)
{
    Candidate *kernel = claim(placing, ROLE_RENAMED, part_file_name(PART_KERNEL), defines_it);
    Candidate *host = claim(placing, ROLE_RENAMED, part_file_name(PART_HOST), defines_it);
    if (!kernel || !host)
        return kernel ? kernel : host;
    candidate_free(kernel);
    candidate_free(host);
    return claim(placing, ROLE_STRAY, NULL, NULL);
}

/* With `surely`, only by its first line, since it may also define another exercise's function. */
static Candidate *claim_as_given(const Placing *placing, bool surely)
{
    const Clues *clues = placing->clues;
    Candidate given = {.name = clues->name, .tasks = g_ptr_array_new(), .role = ROLE_GIVEN};
    const GPtrArray *tasks = placing->assignment->tasks;
    for (unsigned i = 0; i < tasks->len; i++) {
        Task *task = tasks->pdata[i];
        const TaskFile *file = file_named(task->given, clues->name);
        if (file && clues_allow(clues, task) && (clues->number || defines_it(placing, file)) &&
            (!surely || has_its_heading(placing, file))) {
            g_ptr_array_add(given.tasks, task);
            given.is_skeleton |= is_untouched(placing, file);
        }
    }
    if (given.tasks->len > 0)
        return g_memdup2(&given, sizeof given);
    g_ptr_array_unref(given.tasks);
    return NULL;
}

static Candidate *claim_as_stray(const Placing *placing, const char *path)
{
    g_autofree char *base = g_path_get_basename(path);
    for (Part part = 0; part < PART_COUNT; part++)
        if (name_resembles(base, part))
            return claim(placing, ROLE_STRAY, part_file_name(part), NULL);
    if (matches("\\.cl(\\.\\w+)?$", base))
        return claim(placing, ROLE_STRAY, part_file_name(PART_KERNEL), NULL);
    const bool may_hold_code =
        matches("\\.(c|cc|cpp|cxx|cu|ocl|gz|bz2|xz)(\\.\\w+)?$", base) ||
        (placing->clues->number && matches("\\.(docx?|odt|pages|pdf|rtf)$", base)) ||
        (placing->text && matches("\\bget_\\w+_id\\s*\\(|\\bclEnqueue\\w+\\s*\\(", placing->text));
    return may_hold_code ? claim(placing, ROLE_STRAY, NULL, NULL) : NULL;
}

/* A file may lie in the wrong exercise's folder, or carry the wrong number. */
static Candidate *claim_against_path(const Placing *placing)
{
    const Clues none = {.name = placing->clues->name};
    Candidate *candidate =
        claim_by_functions(&(Placing){placing->assignment, &none, placing->text, placing->code});
    if (candidate && !clues_are_belied(placing->clues, placing->code))
        g_clear_pointer(&candidate, candidate_free);
    return candidate;
}

static Candidate *best_claim(const Placing *placing, const char *path)
{
    if (!placing->text || g_str_has_prefix(placing->text, "{\\rtf") || matches(WRAPPER, path))
        return claim_as_stray(placing, path);
    Candidate *other = claim_as_given(placing, true);
    const char *name = placing->clues->name;
    Candidate *named = name && !other ? claim(placing, ROLE_NAMED, name, NULL) : NULL;
    if (named && named->defines_function)
        return named;
    other = other ? other : claim_as_given(placing, false);
    other = other ? other : claim_by_functions(placing);
    other = other ? other : claim_against_path(placing);
    if (!other)
        return named ? named : claim_as_stray(placing, path);
    g_clear_pointer(&named, candidate_free);
    return other;
}

Candidate *place_file(const char *path, const Clues *clues, const char *text,
                      const Assignment *assignment)
{
    g_autofree char *code = text ? code_alone(text) : NULL;
    Candidate *candidate = best_claim(&(Placing){assignment, clues, text, code}, path);
    if (candidate) {
        candidate->path = g_strdup(path);
        candidate->is_backup = matches(BACKUP, path);
    }
    return candidate;
}

bool is_expected(const Clues *clues, const Assignment *assignment)
{
    const Placing placing = {assignment, clues, NULL, NULL};
    g_autoptr(GPtrArray) tasks = tasks_where(&placing, assignment->tasks, clues->name, NULL);
    return clues->name && tasks->len > 0;
}

bool could_be_text(const char *path)
{
    return !matches("\\.(pdf|docx?|odt|pages|xlsx?|pptx?|png|jpe?g|gif|p[gp]m|mp4|mkv|avi|o|so|a|"
                    "exe|gz|bz2|xz)$",
                    path);
}
