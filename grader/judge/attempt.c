#include "grader/judge/attempt.h"

#include "checker/evidence.h"
#include "common/errors.h"
#include "grader/judge/cases/faults.h"

enum { REFERENCE_SECONDS = 300, SLOWER_ALLOWED = 15 };

Case *attempt_case(const Attempt *attempt, Shape shape, bool altered)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(attempt->seed);
    const bool has_secret = altered && attempt->suite->alterations[0].from;
    Case *test =
        case_new(shape, attempt->seed, has_secret ? g_rand_int_range(random, 101, 1000) : 0);
    attempt->suite->make_case(test);
    return test;
}

const Case *attempt_final_case(Attempt *attempt)
{
    const ExerciseSuite *definition = attempt->suite;
    const Shapes *shapes = definition->large.count ? &definition->large : &definition->small;
    if (!attempt->final_case)
        attempt->final_case = attempt_case(attempt, shapes->shapes[shapes->count - 1], false);
    return attempt->final_case;
}

Shape attempt_example(const Attempt *attempt)
{
    const Shapes *small = &attempt->suite->small;
    return small->shapes[MIN(1, small->count - 1)];
}

const char *attempt_error_name(const Attempt *attempt, int code)
{
    const char *name = attempt->suite->error_name ? attempt->suite->error_name(code) : NULL;
    return name ? name : wb_error_name(code);
}

void attempt_trouble(Attempt *attempt, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *why = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    result_note(attempt->result,
                "This could not be graded, and it is not your code's fault: %.2000s", why);
    result_note(attempt->result, "`make doctor` looks for faults of the machine.");
    attempt->result->status = STATUS_ERROR;
    attempt->has_trouble = true;
}

static void keep_printed(Attempt *attempt, const Outcome *outcome)
{
    const char *printed = json_text(outcome->reply, "printed");
    if (!*printed)
        return;
    g_free(attempt->result->printed);
    attempt->result->printed = g_strdup(printed);
}

void attempt_fail(Attempt *attempt, const Outcome *outcome, Finding *finding)
{
    if (outcome && attempt->result->findings.count == 0)
        keep_printed(attempt, outcome);
    findings_add(&attempt->result->findings, finding);
}

bool attempt_is_right(const Attempt *attempt, const Outcome *outcome)
{
    if (outcome->run.is_for_show)
        return json_flag(outcome->reply, "finished");
    if (!outcome_is_right(outcome))
        return false;
    g_autofree char *complaint =
        outcome->run.test && attempt->suite->verify ? attempt->suite->verify(outcome) : NULL;
    return !complaint;
}

/* A first limit that right code seldom meets. On the simulator, counted steps end a kernel first.
 */
static double first_limit(Run run)
{
    if (run.runner == RUNNER_CHECKED && simulator_is_installed() && !case_counts_launches(run.test))
        return 2;
    return run.runner == RUNNER_SIMULATOR && run.test ? 30 : 5;
}

static bool is_late(const Outcome *outcome)
{
    return json_object_get(outcome->reply, "late") != NULL;
}

static bool ended_badly(const Outcome *outcome)
{
    return is_late(outcome) || json_flag(outcome->reply, "abnormal");
}

/* A driver can give right answers and still write where it should not. */
static bool misbehaved_on_device(const Outcome *outcome)
{
    return outcome->run.runner == RUNNER_DEVICE && !outcome->run.fail_call &&
           !outcome_was_killed(outcome) && outcome_find(outcome, evidence_is_certain);
}

static bool is_suspicious(const Attempt *attempt, const Outcome *outcome)
{
    const Run *run = &outcome->run;
    const bool on_device = run->runner == RUNNER_DEVICE || !simulator_is_installed();
    return ended_badly(outcome) || misbehaved_on_device(outcome) ||
           ((on_device || !run->test) && !run->fail_call && !outcome_was_killed(outcome) &&
            !attempt_is_right(attempt, outcome));
}

static bool check_for_trouble(Attempt *attempt, const Outcome *outcome)
{
    if (json_object_get(outcome->reply, "trouble"))
        attempt_trouble(attempt, "%s", json_text(outcome->reply, "trouble"));
    return attempt->has_trouble;
}

static const char *why_it_failed(const Attempt *attempt, const Outcome *outcome)
{
    const char *message = json_text(outcome_find(outcome, evidence_is_certain), "message");
    const int result = (int)json_whole(outcome->reply, "result");
    return *message                                ? message
           : result                                ? attempt_error_name(attempt, result)
           : json_flag(outcome->reply, "finished") ? "wrong answers"
                                                   : "it did not finish";
}

/* Returns the seconds that the course's solution takes on the same job. */
static double try_reference(Attempt *attempt, Run run)
{
    run.fail_call = 0;
    g_autoptr(Outcome) outcome = executable_run(&attempt->reference, run, REFERENCE_SECONDS);
    if (!check_for_trouble(attempt, outcome) && !outcome_was_killed(outcome) &&
        (!attempt_is_right(attempt, outcome) || misbehaved_on_device(outcome))) {
        attempt_trouble(attempt, "the course's own solution fails here too: %s\n%s%s",
                        why_it_failed(attempt, outcome), json_text(outcome->reply, "log"),
                        json_text(outcome->reply, "printed"));
        if (run.runner == RUNNER_DEVICE && !attempt->reference.runners->device->is_pocl)
            result_note(attempt->result, "This device's driver is the likely cause. PoCL runs the "
                                         "whole course: add DEVICE=pocl to the command.");
    }
    return json_decimal(outcome->reply, "wall_seconds");
}

static void report_lateness(const Outcome *outcome, double limit, double reference_seconds)
{
    json_t *evidence = json_array();
    evidence_add(evidence, CERTAIN, KIND_TIMEOUT,
                 json_incref(json_object_get(outcome->reply, "late")),
                 "the program had not finished after %.0f seconds\nThe course's solution takes "
                 "%.2f s here. Look for a loop that never ends, or a wait for something that never "
                 "happens, such as a callback from a queue that was not flushed.",
                 limit, reference_seconds);
    json_array_extend(evidence, json_object_get(outcome->reply, "evidence"));
    json_object_set_new(outcome->reply, "evidence", evidence);
}

static bool is_crash(const json_t *evidence)
{
    return evidence_is(evidence, KIND_CRASH);
}

/* A kernel can do nothing that would crash the simulator, so that is the simulator's own fault. */
static bool defeats_simulator(Attempt *attempt, const Outcome *outcome)
{
    const bool crashed = outcome->run.runner == RUNNER_SIMULATOR && outcome_find(outcome, is_crash);
    const char *why = crashed ? "it crashed" : json_text(outcome->reply, "unsupported");
    if (*why) {
        result_note(attempt->result,
                    "The simulator cannot run this kernel, so the checks that need it were not "
                    "run and their points are withheld. Its reason: %.300s",
                    why);
        attempt->is_unavailable = true;
    }
    return *why;
}

static bool lacks_means(Attempt *attempt, const Outcome *outcome)
{
    const char *why = json_text(outcome->reply, "unavailable");
    if (*why) {
        result_note(attempt->result, "%.300s The points of the checks not run are withheld.", why);
        attempt->is_unavailable = true;
    }
    return *why;
}

Outcome *attempt_run(Attempt *attempt, Run run)
{
    g_autoptr(Outcome) outcome = executable_run(&attempt->student, run, first_limit(run));
    if (!check_for_trouble(attempt, outcome) && is_suspicious(attempt, outcome)) {
        const double reference_seconds = try_reference(attempt, run);
        /* A runner lasts, so its limits add up over jobs, and the system may kill it while it is
         * idle. Only a fresh one shows what this code does. */
        if (ended_badly(outcome) && !attempt->has_trouble) {
            const double limit = MAX(first_limit(run), SLOWER_ALLOWED * reference_seconds);
            outcome_free(outcome);
            outcome = executable_run(&attempt->student, run, limit);
            if (is_late(outcome))
                report_lateness(outcome, limit, reference_seconds);
        }
    }
    if (attempt->has_trouble || check_for_trouble(attempt, outcome) ||
        defeats_simulator(attempt, outcome) || lacks_means(attempt, outcome))
        return NULL;
    if (!attempt->result->printed)
        keep_printed(attempt, outcome);
    return g_steal_pointer(&outcome);
}

const Outcome *attempt_keep(Attempt *attempt, Case *test, Outcome *outcome)
{
    g_clear_pointer(&attempt->last_outcome, outcome_free);
    g_clear_pointer(&attempt->last_case, case_free);
    attempt->last_case = test;
    return attempt->last_outcome = outcome;
}

void attempt_clear(Attempt *attempt)
{
    for (Part part = 0; part < PART_COUNT; part++)
        g_clear_pointer(&attempt->pending[part], finding_free);
    attempt_keep(attempt, NULL, NULL);
    json_decref(g_steal_pointer(&attempt->stores));
    json_decref(g_steal_pointer(&attempt->loads));
    g_clear_pointer(&attempt->final_case, case_free);
}
