#include "examiner.h"

#include "base/kinds.h"
#include "course/places.h"
#include "files.h"
#include "refuse.h"

enum { RETRIES = 2 };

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
            return refuse(error, "there is no simulator, so races and overruns would go unseen. "
                                 "Install Oclgrind (`make setup`), or pass --allow-no-simulator.");
        if (g_str_equal(json_text(json_object_get(verdict, "device"), "type"), "gpu"))
            take_turns(examiner);
    }
    return g_hash_table_size(examiner->faults) < tasks->len ||
           refuse(error, "%s", (char *)g_hash_table_lookup(examiner->faults, tasks->pdata[0]));
}

void examiner_clear(Examiner *examiner)
{
    g_clear_pointer(&examiner->faults, g_hash_table_unref);
}

/* A check has itself tried the reference after a crash, and the student again after a timeout. But
 * a program that was killed from outside, as when memory runs short, deserves a second run too. */
static bool is_suspicious(const json_t *verdict)
{
    size_t i;
    const json_t *finding;
    json_array_foreach (json_object_get(verdict, "findings"), i, finding) {
        if (!json_whole(finding, "line") &&
            (g_str_equal(json_text(finding, "kind"), KIND_CRASH) ||
             g_str_equal(json_text(finding, "kind"), KIND_COMPILE_ERROR)))
            return true;
    }
    return false;
}

/* A suspicious failure stands only if it happens again right after the reference has passed. */
static json_t *confirmed(const Examiner *examiner, const char *folder, const Task *task,
                         json_t *verdict)
{
    g_autofree char *solutions = reference_folder();
    for (int retry = 0; retry < RETRIES; retry++) {
        const bool suspicious = is_suspicious(verdict);
        if (!suspicious && !is_ungraded(verdict))
            break;
        g_autoptr(json_t) reference = check_one(examiner, folder, solutions, task);
        g_autofree char *reason = reference_fault(reference);
        json_decref(verdict);
        verdict = reason ? verdict_of_fault(task, reason)
                         : check_one(examiner, folder, "exercises", task);
        if (is_suspicious(verdict))
            break;
    }
    return verdict;
}

static bool needs_verdict(const Examiner *examiner, const Student *student, const Task *task)
{
    g_auto(Answer) answer = answer_choose(student, task);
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

bool examiner_has_work(const Examiner *examiner, const Student *student)
{
    g_autoptr(GPtrArray) tasks = tasks_to_grade(examiner, student);
    return tasks->len > 0;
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
    if (is_ungraded(owned))
        json_object_set_new(owned, "reason", json_string(first_words(owned)));
    else if (has_status(owned, "incomplete") && !examiner->allow_no_simulator)
        json_object_update_new(owned, json_pack("{ss sn}", "reason",
                                                "right as far as it was checked, "
                                                "but the simulator cannot run it",
                                                "points"));
    return save_json(path, owned, error);
}

static bool grade_in(const Examiner *examiner, const Student *student, const char *folder,
                     GPtrArray *tasks, GError **error)
{
    g_autofree char *exercises = g_build_filename(folder, "exercises", NULL);
    for (unsigned i = tasks->len; i-- > 0;) {
        const Task *task = tasks->pdata[i];
        const char *reason = g_hash_table_lookup(examiner->faults, task);
        g_auto(Answer) answer = answer_choose(student, task);
        if (!(reason ? file_verdict(examiner, student, task, verdict_of_fault(task, reason), error)
                     : answer_save(&answer, task, examiner->class, exercises, error)))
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
        return refuse(error, "cannot make a folder in %s.", examiner->setup.scratch);
    const bool graded = grade_in(examiner, student, folder, tasks, error);
    remove_tree(folder);
    return graded;
}
