#include "grader/judge/verdict.h"

#include "grader/judge/build/diagnostics.h"
#include "grader/judge/criteria/criteria.h"

#include <check.h>
#include <signal.h>

typedef struct {
    Criterion criterion;
    CheckState state;
    double credit;
} Step;

/* Check's tests take no arguments but an index. */
static struct {
    Attempt *attempt;
    GArray *steps;
    bool is_blocked[PART_COUNT];
} running;

static void add(GArray *steps, Criterion criterion)
{
    const Step step = {.criterion = criterion};
    g_array_append_val(steps, step);
}

static void add_gate(GArray *steps, Part part, const char *title, int weight,
                     void (*judge)(Attempt *, const Criterion *), bool needs_simulator)
{
    add(steps, (Criterion){title, weight, part, true, needs_simulator, .judge = judge});
}

static void add_extras(GArray *steps, const ExerciseSuite *definition, Part part)
{
    for (size_t i = 0; i < MOST_EXTRA_CRITERIA && definition->extra[i].judge; i++)
        if (definition->extra[i].part == part)
            add(steps, definition->extra[i]);
}

/* What needs the device comes last: it has been building the kernel in the meantime. */
static GArray *plan(const Attempt *attempt)
{
    const ExerciseSuite *definition = attempt->suite;
    const SourceFile *files = attempt->student.solution->files;
    const bool kernel = files[PART_KERNEL].state == FILE_WRITTEN;
    const bool host = files[PART_HOST].state == FILE_WRITTEN;
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(Step));
    if (kernel) {
        add_gate(steps, PART_KERNEL, "builds", 0, judge_kernel_builds, false);
        add_gate(steps, PART_KERNEL, "right answers in the simulator", 1, judge_kernel_answers,
                 true);
        add_gate(steps, PART_KERNEL, "no overruns, races or divergent barriers", 2, judge_pending,
                 true);
        add_extras(steps, definition, PART_KERNEL);
    }
    if (host) {
        add_gate(steps, PART_HOST, "compiles", 0, judge_host_compiles, false);
        add_gate(steps, PART_HOST, "right answers from a strict driver", 3, judge_host_answers,
                 false);
        add_extras(steps, definition, PART_HOST);
        add_gate(steps, PART_HOST, "releases all that it made", 1, judge_pending, false);
        if (!definition->skips_failure_paths)
            add(steps, (Criterion){"cleans up and returns the error when a call fails", 1,
                                   PART_HOST, .judge = judge_host_failures});
    }
    if (kernel)
        add_gate(steps, PART_KERNEL, "right answers on the device", 1, judge_kernel_on_device,
                 false);
    if (host && files[PART_KERNEL].state != FILE_NONE)
        add(steps, (Criterion){kernel ? "right answers on the device, with your kernel"
                                      : "right answers on the device",
                               1, PART_HOST, .needs_both_parts = true, .judge = judge_together});
    return steps;
}

static bool is_to_do(const SourceFile *file)
{
    return file->state == FILE_TODO || file->state == FILE_MISSING;
}

/* CHECK_PASSED if nothing stands in the way of running the criterion. */
static CheckState obstacle_to(const Criterion *criterion)
{
    const Attempt *attempt = running.attempt;
    const SourceFile *files = attempt->student.submission->files;
    for (Part part = 0; part < PART_COUNT; part++) {
        if (part != criterion->part && !criterion->needs_both_parts)
            continue;
        if (is_to_do(&files[part]))
            return CHECK_TODO;
        if (running.is_blocked[part] || attempt->has_trouble)
            return CHECK_BLOCKED;
    }
    if (criterion->needs_simulator && !simulator_is_installed())
        result_note(attempt->result,
                    "The simulator, Oclgrind, is not installed, so the checks that need it were "
                    "not run and their points are withheld. `make setup` installs it.");
    if (criterion->needs_simulator && (!simulator_is_installed() || attempt->is_unavailable))
        return CHECK_UNAVAILABLE;
    return CHECK_PASSED;
}

static CheckState judge(const Criterion *criterion)
{
    Attempt *attempt = running.attempt;
    const SourceFile *file = &attempt->student.submission->files[criterion->part];
    const size_t findings = attempt->result->findings.count;
    const bool was_unavailable = attempt->is_unavailable;
    attempt->credit = 0;
    attempt->is_unavailable = false;
    if (file->state == FILE_REFUSED) {
        Finding *finding = finding_new(KIND_COMPILE_ERROR, "%s", file->problem);
        remark_locate(&finding->at, file, 0);
        attempt_fail(attempt, NULL, finding);
    } else {
        criterion->judge(attempt, criterion);
    }
    const CheckState state = attempt->has_trouble                         ? CHECK_BLOCKED
                             : attempt->result->findings.count > findings ? CHECK_FAILED
                             : attempt->is_unavailable                    ? CHECK_UNAVAILABLE
                                                                          : CHECK_PASSED;
    attempt->is_unavailable |= was_unavailable;
    return state;
}

/* While Check runs, it answers SIGINT and SIGTERM by killing our whole process group: make, or the
 * caller's script. So the two are held back until the first test has our own handlers back. */
static struct {
    struct sigaction interrupt, terminate;
    sigset_t mask;
} own_signals;

static void hold_signals(void)
{
    sigset_t both;
    sigemptyset(&both);
    sigaddset(&both, SIGINT);
    sigaddset(&both, SIGTERM);
    sigprocmask(SIG_BLOCK, &both, &own_signals.mask);
    sigaction(SIGINT, NULL, &own_signals.interrupt);
    sigaction(SIGTERM, NULL, &own_signals.terminate);
}

static void take_signals_back(void)
{
    sigaction(SIGINT, &own_signals.interrupt, NULL);
    sigaction(SIGTERM, &own_signals.terminate, NULL);
    sigprocmask(SIG_SETMASK, &own_signals.mask, NULL);
}

START_TEST(meets_criterion)
{
    take_signals_back();
    Step *step = &g_array_index(running.steps, Step, _i);
    const Criterion *criterion = &step->criterion;
    step->state = obstacle_to(criterion);
    if (step->state == CHECK_PASSED)
        step->state = judge(criterion);
    if (step->state == CHECK_FAILED)
        step->credit = running.attempt->credit;
    if (criterion->is_gate && step->state != CHECK_PASSED && step->state != CHECK_UNAVAILABLE)
        running.is_blocked[criterion->part] = true;
    ck_assert_msg(step->state == CHECK_PASSED, "%s", criterion->title);
}
END_TEST

/* Check's variables could filter the tests, or fork them. */
static void ignore_checks_environment(void)
{
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, "CK_"))
            g_unsetenv(*name);
}

/* Returns the share of the weight that was earned. Only a test that Check saw pass earns it all. */
static double run_suite(const char *name, GArray *steps)
{
    ignore_checks_environment();
    Suite *tests = suite_create(name);
    for (int i = 0; i < (int)steps->len; i++) {
        TCase *test = tcase_create(g_array_index(steps, Step, i).criterion.title);
        tcase_add_loop_test(test, meets_criterion, i, i + 1);
        suite_add_tcase(tests, test);
    }
    SRunner *runner = srunner_create(tests);
    srunner_set_fork_status(runner, CK_NOFORK);
    hold_signals();
    srunner_run_all(runner, CK_SILENT);
    TestResult **results = srunner_results(runner);
    double earned = 0, total = 0;
    for (size_t i = 0; i < steps->len; i++) {
        const Step *step = &g_array_index(steps, Step, i);
        earned += step->criterion.weight * (tr_rtype(results[i]) == CK_PASS ? 1 : step->credit);
        total += step->criterion.weight;
    }
    free(results);
    srunner_free(runner);
    return earned / total;
}

static Status status_of(const Attempt *attempt, const GArray *steps)
{
    bool seen[CHECK_UNAVAILABLE + 1] = {false};
    for (size_t i = 0; i < steps->len; i++)
        seen[g_array_index(steps, Step, i).state] = true;
    return attempt->has_trouble      ? STATUS_ERROR
           : seen[CHECK_FAILED]      ? STATUS_FAIL
           : seen[CHECK_TODO]        ? STATUS_TODO
           : seen[CHECK_UNAVAILABLE] ? STATUS_INCOMPLETE
                                     : STATUS_PASS;
}

static void note_what_is_to_do(const Attempt *attempt)
{
    const Exercise *exercise = attempt->student.exercise;
    if (exercise->symptom && attempt->result->status == STATUS_TODO)
        result_note(attempt->result, "The symptom: %s", exercise->symptom);
    for (Part part = 0; part < PART_COUNT; part++) {
        const SourceFile *file = &attempt->student.submission->files[part];
        if (file->state == FILE_TODO && exercise->is_repair)
            result_note(attempt->result, "Repair %s. `make run` and `make debug` run it as it is.",
                        file->path);
        else if (file->state == FILE_TODO)
            result_note(attempt->result, "Fill in the TODOs in %s", file->path);
        if (file->state == FILE_MISSING)
            result_note(attempt->result, "There is no file %s", file->path);
        if (is_to_do(file) && file->problem)
            result_note(attempt->result, "%s.", file->problem);
    }
}

void verdict_reach(Attempt *attempt)
{
    g_autoptr(GArray) steps = plan(attempt);
    running = (__typeof__(running)){attempt, steps, {false}};
    Result *result = attempt->result;
    const double share = run_suite(result->id, steps);
    result->status = status_of(attempt, steps);
    const int earned = (int)(share * result->max_points + 1e-9);
    result->points = result->status == STATUS_PASS    ? result->max_points
                     : result->status == STATUS_ERROR ? 0
                                                      : MIN(earned, result->max_points - 1);
    for (Part part = 0; part < PART_COUNT; part++) {
        for (size_t i = 0; i < steps->len; i++) {
            const Step *step = &g_array_index(steps, Step, i);
            g_autofree char *title =
                g_strdup_printf("%s: %s", part_file_name(part), step->criterion.title);
            if (step->criterion.part == part)
                result_add_check(result, title, step->state);
        }
    }
    note_what_is_to_do(attempt);
}
