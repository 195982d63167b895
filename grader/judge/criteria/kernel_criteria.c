/* The student's kernel, under the grader's host. */
#include "grader/judge/criteria/criteria.h"

#include "checker/poison.h"
#include "grader/judge/build/diagnostics.h"
#include "grader/judge/criteria/miscompile.h"
#include "grader/judge/speed/speed.h"

#include <string.h>

enum { CASES_AFTER_A_FAULT = 4 };

void judge_kernel_builds(Attempt *attempt, const Criterion *criterion G_GNUC_UNUSED)
{
    const RunnerKind runner = simulator_is_installed() ? RUNNER_SIMULATOR : RUNNER_DEVICE;
    g_autoptr(Outcome) outcome = attempt_run(attempt, (Run){.runner = runner});
    if (!outcome)
        return;
    const char *log = json_text(outcome->reply, "log");
    const int preamble_lines = runner == RUNNER_SIMULATOR ? SIMULATOR_PREAMBLE_LINES : 0;
    const json_t *ending = outcome_find(outcome, evidence_is_certain);
    if (ending)
        attempt_fail(attempt, NULL, attempt_finding(attempt, outcome, ending));
    else if (!outcome_is_right(outcome))
        fail_with_log(attempt, PART_KERNEL, log, preamble_lines);
    else
        diagnostics_read(log, preamble_lines, &attempt->student.submission->files[PART_KERNEL],
                         NULL, &attempt->result->warnings);
}

static bool is_poison_read(const json_t *evidence)
{
    return evidence_is(evidence, KIND_UNINITIALISED);
}

static bool is_divergence(const json_t *evidence)
{
    return evidence_is(evidence, KIND_BARRIER_DIVERGENCE);
}

static bool differs_where_written(const Outcome *first, const Outcome *second, const Array *array)
{
    const char *a = outcome_array(first, array), *b = outcome_array(second, array);
    const size_t size = type_size(array->type);
    for (size_t i = 0; a && b && i < array->length; i++) {
        /* Adding to a huge poison leaves it as it was, so zeros are the better witness. */
        const bool written = element_get(array->type, b, i) != 0 ||
                             outcome_element(first, array, a, i) == ELEMENT_WRONG;
        if (array_expects(array, i) && written && memcmp(a + i * size, b + i * size, size) != 0)
            return true;
    }
    return false;
}

/* Reading unwritten memory is harmless if the value is not used. It is the cause only if the answer
 * changes when that memory holds something else. */
static bool depends_on_poison(Attempt *attempt, const Outcome *outcome)
{
    Run run = outcome->run;
    run.poison = 0;
    run.is_quiet = true;
    g_autoptr(Outcome) zeroed = attempt_run(attempt, run);
    const Array *array = outcome_wrong_array(outcome);
    return zeroed && (attempt_is_right(attempt, zeroed) ||
                      (array && differs_where_written(outcome, zeroed, array)));
}

static int line_that_writes(const Outcome *outcome)
{
    const Array *array = outcome_wrong_array(outcome);
    const char *parameter =
        array ? json_text(json_object_get(outcome->reply, "parameters"), array->name) : "";
    return (int)json_whole(json_object_get(outcome->reply, "stores"), parameter);
}

static Finding *root_cause(Attempt *attempt, const Outcome *outcome)
{
    const bool is_right = attempt_is_right(attempt, outcome);
    /* Work-items that skip a barrier also race, and the barrier is the cause. */
    const json_t *evidence = outcome_find(outcome, is_divergence);
    if (!evidence)
        evidence = outcome_find(outcome, evidence_is_certain);
    if (!evidence && !is_right && outcome_find(outcome, is_poison_read) &&
        depends_on_poison(attempt, outcome))
        evidence = outcome_find(outcome, is_poison_read);
    if (evidence) {
        Finding *finding = attempt_finding(attempt, outcome, evidence);
        finding_name_input(finding, outcome->run.test->label,
                           is_right && !evidence_is(evidence, KIND_TIMEOUT)
                               ? "The answers came out right, but only by luck."
                               : "");
        return finding;
    }
    if (is_right)
        return NULL;
    Finding *finding = wrong_answer(attempt, outcome);
    g_autoptr(json_t) place = json_pack("{si}", "line", line_that_writes(outcome));
    attempt_locate(attempt, outcome, place, &finding->at);
    return finding;
}

Finding *kernel_fault(Attempt *attempt, const Outcome *outcome)
{
    Finding *fault = root_cause(attempt, outcome);
    if (fault && outcome->run.test->advice)
        finding_advise(fault, "%s", outcome->run.test->advice);
    return fault;
}

/* The glimpse ended before any fault showed. The device runs the whole case. */
static bool saw_nothing(const Outcome *outcome)
{
    const json_t *first = outcome_find(outcome, evidence_is_certain);
    return outcome->run.test->is_truncated && first && evidence_is(first, KIND_TIMEOUT);
}

void judge_kernel_answers(Attempt *attempt, const Criterion *criterion G_GNUC_UNUSED)
{
    Finding **first_fault = &attempt->pending[PART_KERNEL];
    const Shapes *small = &attempt->suite->small;
    /* A kernel with a fault has failed already; a few cases settle its part marks. */
    for (size_t i = 0; i < small->count && !(*first_fault && i >= CASES_AFTER_A_FAULT); i++) {
        g_autoptr(Case) test = attempt_case(attempt, small->shapes[i], false);
        g_autoptr(Outcome) outcome = attempt_run(
            attempt, (Run){.test = test, .runner = RUNNER_SIMULATOR, .poison = poison_word(i)});
        if (!outcome)
            return;
        if (saw_nothing(outcome))
            continue;
        if (!attempt->loads)
            attempt->loads = json_object();
        json_object_update_missing(attempt->loads, json_object_get(outcome->reply, "loads"));
        json_decref(attempt->stores);
        attempt->stores = json_incref(json_object_get(outcome->reply, "stores"));
        if (!*first_fault)
            *first_fault = kernel_fault(attempt, outcome);
        if (!attempt_is_right(attempt, outcome)) {
            attempt_fail(attempt, outcome, g_steal_pointer(first_fault));
            return;
        }
    }
    /* A pass is now likely, and the timing's build can overlap the checks that remain. */
    if (attempt->shows_speed && !*first_fault)
        speed_warm(attempt);
}

static bool right_on_device(Attempt *attempt, Run run)
{
    if (attempt_skips(attempt, run.test, run.runner))
        return true;
    g_autoptr(Outcome) outcome = attempt_run(attempt, run);
    if (!outcome)
        return false;
    if (json_object_get(outcome->reply, "log")) {
        fail_with_log(attempt, PART_KERNEL, json_text(outcome->reply, "log"), 0);
        return false;
    }
    json_object_set(outcome->reply, "stores", attempt->stores);
    g_autoptr(Finding) fault = kernel_fault(attempt, outcome);
    if (!fault || excuse_miscompilation(attempt, run))
        return true;
    attempt_fail(attempt, outcome, g_steal_pointer(&fault));
    return false;
}

void judge_kernel_on_device(Attempt *attempt, const Criterion *criterion G_GNUC_UNUSED)
{
    const Shapes *small = &attempt->suite->small, *large = &attempt->suite->large;
    /* Made first, while the device is still building. */
    const Case *final = attempt_final_case(attempt);
    for (size_t i = 0, count = small->count + large->count; i < count; i++) {
        const bool is_large = i >= small->count;
        const Shape shape = is_large ? large->shapes[i - small->count] : small->shapes[i];
        g_autoptr(Case) test = i + 1 < count ? attempt_case(attempt, shape, false) : NULL;
        /* Each set of options is a build, which on a device takes too long for a small case. */
        if (test && test->options && !is_large &&
            (test->needs_simulator || simulator_is_installed()))
            continue;
        const Run run = {.test = test ? test : final,
                         .runner = RUNNER_DEVICE,
                         .poison = poison_word(i),
                         .is_quiet = is_large};
        if (!right_on_device(attempt, run))
            return;
    }
}
