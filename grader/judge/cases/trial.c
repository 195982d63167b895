#include "grader/judge/cases/trial.h"

#include "checker/poison.h"
#include "grader/judge/criteria/criteria.h"

void trial_fail(Attempt *attempt, const Outcome *outcome, const json_t *call, const char *kind,
                char *text)
{
    g_auto(GStrv) parts = g_strsplit(text, "\n", 2);
    Finding *finding = attempt_finding_at(attempt, outcome, call, kind, "%s", parts[0]);
    finding_advise(finding, "%s", parts[1] ? parts[1] : "");
    finding_name_input(finding, outcome->run.test->label, "");
    attempt_fail(attempt, NULL, finding);
    g_free(text);
}

Outcome *trial_run(Attempt *attempt, const Case *test)
{
    return attempt_run(
        attempt,
        (Run){.test = test, .runner = RUNNER_CHECKED, .with_host = true, .poison = poison_word(0)});
}

bool trial_passes(Attempt *attempt, const Outcome *outcome, const char *advice)
{
    if (!outcome)
        return false;
    Finding *fault = host_fault(attempt, outcome);
    if (fault && advice && g_str_equal(fault->kind, KIND_WRONG_ANSWER)) {
        g_clear_pointer(&fault->advice, g_free);
        finding_advise(fault, "%s", advice);
    }
    const json_t *leak = outcome_find(outcome, evidence_is_leak);
    Finding **first_leak = &attempt->pending[PART_HOST];
    if (!fault && leak && !*first_leak) {
        *first_leak = attempt_finding(attempt, outcome, leak);
        finding_name_input(*first_leak, outcome->run.test->label, "");
    }
    if (fault)
        attempt_fail(attempt, outcome, fault);
    return !fault;
}

void trial_limit_downloads(Attempt *attempt, const Outcome *outcome, size_t allowed,
                           const char *advice)
{
    size_t i;
    const json_t *call, *first_download = NULL;
    json_array_foreach (outcome_calls(outcome), i, call) {
        const size_t bytes = json_whole(call, "down") + json_whole(call, "mapped_down");
        first_download = first_download || !bytes ? first_download : call;
        if (bytes <= allowed) {
            allowed -= bytes;
            continue;
        }
        Finding *finding =
            attempt_finding_at(attempt, outcome, first_download, KIND_TOO_MUCH_TRAFFIC,
                               "more than the result is brought back to the host, starting here");
        finding_advise(finding,
                       "On a GPU each such trip crosses the bus, which is far slower than the "
                       "kernels. %s",
                       advice);
        attempt_fail(attempt, NULL, finding);
        return;
    }
}
