/* Finds the root cause of what went wrong in one run of a kernel. */
#include "checker/advice/advice.h"
#include "grader/judge/criteria/criteria.h"

#include <string.h>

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

/* A device does not tell, so there it is the line that the simulator saw. */
static int line_that_writes(const Attempt *attempt, const Outcome *outcome)
{
    const Array *array = outcome_wrong_array(outcome);
    BufferUses stores = outcome->reply.simulation.stores;
    LIST_EACH (simulated, attempt->small_runs[PART_KERNEL])
        if (outcome->run.runner != RUNNER_SIMULATOR && !outcome_certain_evidence(*simulated))
            stores = (*simulated)->reply.simulation.stores;
    LIST_EACH (binding, outcome->reply.bindings)
        if (array && g_str_equal(binding->value, array->name))
            return buffer_use_line(stores, NULL, binding->parameter);
    return 0;
}

Finding *kernel_fault(Attempt *attempt, const Outcome *outcome)
{
    const bool is_right = attempt_is_right(attempt, outcome);
    const Evidence *cause = kernel_root_cause(outcome->reply.evidence);
    const Evidence *poison_read = evidence_of_kind(outcome->reply.evidence, KIND_UNINITIALISED);
    if (!cause && is_right)
        return NULL;
    if (!cause && poison_read && depends_on_poison(attempt, outcome))
        cause = poison_read;
    Finding *finding =
        cause ? attempt_finding(attempt, outcome, cause) : wrong_answer(attempt, outcome);
    if (cause)
        finding_name_input(finding, outcome->run.test->label,
                           is_right && !attempt->shown.wrong_answer &&
                                   !evidence_is(cause, KIND_TIMEOUT)
                               ? "The answers came out right, but only by luck."
                               : "");
    else
        attempt_locate(attempt, outcome, (Place){.line = line_that_writes(attempt, outcome)},
                       &finding->at);
    if (outcome->run.test->advice)
        finding_advise(finding, "%s", outcome->run.test->advice);
    return finding;
}
