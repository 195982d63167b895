#include "grader/classroom/grading/verdicts.h"

#include "common/kinds.h"
#include "grader/classroom/support/error.h"
#include "grader/classroom/support/files.h"
#include "grader/course/places.h"

#include <string.h>

enum { MOST_RUNS = 3 };

static json_t *check_one(const Examiner *examiner, const char *folder, const char *exercises,
                         const Task *task)
{
    g_autoptr(json_t) verdicts = check_verdicts(&examiner->setup, folder, exercises, &task, 1);
    return json_incref(json_array_get(verdicts, 0));
}

static const char *first_words(const json_t *verdict)
{
    const char *reason = json_text(verdict, "reason");
    const json_t *finding = json_array_get(json_object_get(verdict, "findings"), 0);
    const char *note = json_string_value(json_array_get(json_object_get(verdict, "notes"), 0));
    return *reason   ? reason
           : finding ? json_text(finding, "message")
           : note    ? note
                     : json_text(verdict, "status");
}

static char *reference_folder(void)
{
    return g_build_filename(places()->home, "solutions", NULL);
}

/* Why the reference solution's verdict shows that the machine is at fault, or NULL. */
static char *reference_fault(const json_t *verdict)
{
    if (has_status(verdict, "pass") || has_status(verdict, "incomplete"))
        return NULL;
    return g_strconcat(
        "the reference solution does not pass on this machine: ", first_words(verdict), NULL);
}

/* Shards on one machine share the file, unless each was given its own GPU. */
static void take_turns(Examiner *examiner)
{
    const char *card = g_getenv("SLURM_JOB_GPUS");
    g_autofree char *path = g_strdup_printf("%s/.gpu-%s-%s", examiner->records->folder,
                                            g_get_host_name(), card ? card : "all");
    examiner->setup.turns = g_intern_string(path);
}

bool examiner_prepare(Examiner *examiner, GError **error)
{
    const GPtrArray *tasks = examiner->class->assignment->tasks;
    g_autofree char *solutions = reference_folder();
    g_autoptr(json_t) verdicts = check_verdicts(&examiner->setup, examiner->setup.scratch,
                                                solutions, (void *)tasks->pdata, tasks->len);
    examiner->faults = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (unsigned i = 0; i < tasks->len; i++) {
        g_autoptr(json_t) verdict = json_incref(json_array_get(verdicts, i));
        char *reason = reference_fault(verdict);
        if (reason) {
            g_free(reason);
            json_decref(verdict);
            verdict = check_one(examiner, examiner->setup.scratch, solutions, tasks->pdata[i]);
            reason = reference_fault(verdict);
        }
        if (reason)
            g_hash_table_insert(examiner->faults, tasks->pdata[i], reason);
        if (has_status(verdict, "incomplete") && !examiner->allow_no_simulator)
            return set_error(error,
                             "there is no simulator, so races and overruns would go unseen. "
                             "Install Oclgrind (`make setup`), or pass --allow-no-simulator.");
        if (g_str_equal(json_text(json_object_get(verdict, "device"), "type"), "gpu"))
            take_turns(examiner);
    }
    return g_hash_table_size(examiner->faults) < tasks->len ||
           set_error(error, "%s", (char *)g_hash_table_lookup(examiner->faults, tasks->pdata[0]));
}

void examiner_clear(Examiner *examiner)
{
    g_clear_pointer(&examiner->faults, g_hash_table_unref);
}

/* What only the code can have done. The machine can cause anything else, as when a full disk fails
 * a build, or memory runs short and a program is killed. */
static bool is_the_codes_own(const char *kind)
{
    static const char *const kinds[] = {KIND_OUT_OF_BOUNDS,       KIND_DATA_RACE,
                                        KIND_BARRIER_DIVERGENCE,  KIND_UNINITIALISED,
                                        KIND_INPUT_MODIFIED,      KIND_DIVISION_BY_ZERO,
                                        KIND_UNDEFINED_BEHAVIOUR, KIND_TOO_MUCH_TRAFFIC,
                                        KIND_MISSING_WAIT,        NULL};
    return g_strv_contains(kinds, kind);
}

static bool has_unavailable_check(const json_t *verdict)
{
    size_t i;
    const json_t *check;
    json_array_foreach (json_object_get(verdict, "checks"), i, check)
        if (g_str_equal(json_text(check, "state"), "unavailable"))
            return true;
    return false;
}

static bool must_repeat(const Examiner *examiner, const json_t *verdict)
{
    size_t i;
    const json_t *finding;
    json_array_foreach (json_object_get(verdict, "findings"), i, finding)
        if (!is_the_codes_own(json_text(finding, "kind")))
            return true;
    return is_ungraded(verdict) ||
           (has_unavailable_check(verdict) && !examiner->allow_no_simulator);
}

static bool has_finding(const json_t *verdict, const char *kind)
{
    size_t i;
    const json_t *finding;
    json_array_foreach (json_object_get(verdict, "findings"), i, finding)
        if (g_str_equal(json_text(finding, "kind"), kind))
            return true;
    return false;
}

static bool is_same_failure(const json_t *one, const json_t *other)
{
    return !is_ungraded(one) && !is_ungraded(other) &&
           json_equal(json_object_get(one, "checks"), json_object_get(other, "checks"));
}

/* Takes `verdict`. A failure that may be the machine's counts once it has happened twice. The
 * reference's passing proves nothing, since the machine may have recovered by then. */
static json_t *confirmed(const Examiner *examiner, const char *folder, const Task *task,
                         json_t *verdict)
{
    g_autoptr(json_t) earlier = json_array();
    bool was_wrong = false;
    while (must_repeat(examiner, verdict)) {
        size_t i;
        const json_t *other;
        json_array_foreach (earlier, i, other)
            if (is_same_failure(other, verdict))
                return verdict;
        was_wrong |= has_finding(verdict, KIND_WRONG_ANSWER);
        json_array_append_new(earlier, verdict);
        if (json_array_size(earlier) == MOST_RUNS)
            return is_ungraded(verdict)
                       ? json_incref(verdict)
                       : verdict_of_fault(task, "it did not fail in the same way twice");
        verdict = check_one(examiner, folder, "exercises", task);
    }
    /* Nor may a second run excuse code that is wrong only now and then. */
    if (was_wrong && has_status(verdict, "pass"))
        verdict_withhold(verdict, "it gave a wrong answer in one run, and passed in another");
    return verdict;
}

static bool needs_verdict(const Examiner *examiner, const Student *student, const Task *task)
{
    g_auto(Answer) answer = answer_choose(student->hand_in, task);
    if (answer.state != ANSWER_FOUND)
        return false;
    g_autofree char *path =
        verdict_path(examiner->records, examiner->class->assignment, student, task);
    g_autoptr(json_t) verdict = verdict_load(path);
    return !verdict || is_ungraded(verdict) ||
           (json_flag(verdict, "simulator_optional") && !examiner->allow_no_simulator) ||
           (g_str_equal(json_text(verdict, "sandbox"), "limits") &&
            !g_str_equal(examiner->setup.sandbox, "limits"));
}

static GPtrArray *tasks_to_grade(const Examiner *examiner, const Student *student)
{
    const GPtrArray *all = examiner->class->assignment->tasks;
    GPtrArray *tasks = g_ptr_array_new();
    for (unsigned i = 0; i < all->len; i++)
        if (needs_verdict(examiner, student, all->pdata[i]))
            g_ptr_array_add(tasks, all->pdata[i]);
    return tasks;
}

char *examiner_work_left(const Examiner *examiner, const Student *student)
{
    g_autoptr(GPtrArray) tasks = tasks_to_grade(examiner, student);
    g_autoptr(GString) paths = g_string_new(NULL);
    for (unsigned i = 0; i < tasks->len; i++) {
        g_autofree char *path =
            verdict_path(examiner->records, examiner->class->assignment, student, tasks->pdata[i]);
        g_string_append(paths, path);
    }
    return tasks->len ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, paths->str, -1) : NULL;
}

/* Takes `verdict`. */
static bool file_verdict(const Examiner *examiner, const Student *student, const Task *task,
                         json_t *verdict, GError **error)
{
    g_autoptr(json_t) owned = verdict;
    g_autofree char *path =
        verdict_path(examiner->records, examiner->class->assignment, student, task);
    if (examiner->allow_no_simulator)
        json_object_set_new(owned, "simulator_optional", json_true());
    /* Later lines may be a log that quotes the reference solution, and hosted graders show this. */
    const char *words = first_words(owned);
    if (is_ungraded(owned))
        json_object_set_new(owned, "reason", json_stringn(words, strcspn(words, "\n")));
    else if (has_unavailable_check(owned) && !examiner->allow_no_simulator)
        verdict_withhold(owned, "some checks could not be run on it, such as the simulator's");
    return save_json(path, owned, error);
}

static bool save_answer(const Answer *answer, const Task *task, const Class *class,
                        const char *exercises, GError **error)
{
    for (unsigned i = 0; i < task->files->len; i++) {
        const char *name = ((TaskFile *)task->files->pdata[i])->name;
        g_autofree char *path = g_build_filename(exercises, task->folder, name, NULL);
        size_t size = 0;
        g_autofree char *bytes = answer_bytes(answer, task, i, class, &size, error);
        if (!bytes || !save_file(path, bytes, (gssize)size, error))
            return false;
    }
    return true;
}

static bool grade_in(const Examiner *examiner, const Student *student, const char *folder,
                     GPtrArray *tasks, GError **error)
{
    g_autofree char *exercises = g_build_filename(folder, "exercises", NULL);
    for (unsigned i = tasks->len; i-- > 0;) {
        const Task *task = tasks->pdata[i];
        const char *reason = g_hash_table_lookup(examiner->faults, task);
        g_auto(Answer) answer = answer_choose(student->hand_in, task);
        if (!(reason ? file_verdict(examiner, student, task, verdict_of_fault(task, reason), error)
                     : save_answer(&answer, task, examiner->class, exercises, error)))
            return false;
        if (reason)
            g_ptr_array_remove_index(tasks, i);
    }
    const unsigned batch = examiner->one_at_a_time ? 1 : tasks->len;
    for (unsigned first = 0; first < tasks->len; first += batch) {
        const Task *const *some = (void *)(tasks->pdata + first);
        g_autoptr(json_t) verdicts =
            check_verdicts(&examiner->setup, folder, "exercises", some, batch);
        for (unsigned i = 0; i < batch; i++) {
            json_t *verdict = json_incref(json_array_get(verdicts, i));
            if (!file_verdict(examiner, student, some[i],
                              confirmed(examiner, folder, some[i], verdict), error))
                return false;
        }
    }
    return true;
}

bool examiner_grade(const Examiner *examiner, const Student *student, GError **error)
{
    g_autoptr(GPtrArray) tasks = tasks_to_grade(examiner, student);
    if (tasks->len == 0)
        return true;
    /* Nameless, because a verdict may be shown to everyone who gave the same answer. */
    g_autofree char *folder = g_build_filename(examiner->setup.scratch, "XXXXXX", NULL);
    if (!g_mkdtemp_full(folder, 0700))
        return set_error(error, "cannot make a folder in %s.", examiner->setup.scratch);
    const bool graded = grade_in(examiner, student, folder, tasks, error);
    remove_tree(folder);
    return graded;
}
