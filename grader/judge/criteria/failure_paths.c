/* The student's host, with each of its calls made to fail in turn. */
#include "grader/judge/criteria/criteria.h"

#include "checker/poison.h"
#include "common/errors.h"

#include <CL/cl.h>
#include <string.h>

/* A call in a loop fails on its first turns and on its last, not on every one. */
enum { FIRST_TURNS = 2 };

static bool is_named(const HostCall *call, const char *prefix)
{
    return call && g_str_has_prefix(call->name, prefix);
}

static bool same_site(const HostCall *a, const HostCall *b)
{
    return a && b && memcmp(a->at.frames, b->at.frames, sizeof a->at.frames) == 0;
}

static bool is_worth_failing(HostCalls calls, size_t index)
{
    const HostCall *call = &calls.items[index];
    if (is_named(call, "clRelease") || is_named(call, "clRetain") || is_named(call, "clUnload") ||
        call->is_info_query || call->status != 0)
        return false;
    size_t earlier = 0;
    for (size_t i = 0; i < index && earlier < FIRST_TURNS; i++)
        earlier += same_site(&calls.items[i], call);
    for (size_t i = index + 1; earlier == FIRST_TURNS && i < calls.count; i++)
        if (same_site(&calls.items[i], call))
            return false;
    return true;
}

/* The codes vary, so that returning a fixed one does not pass. Any call may give these two. */
static int code_for(const HostCall *call, size_t index)
{
    if (is_named(call, "clBuildProgram"))
        return CL_BUILD_PROGRAM_FAILURE;
    return index % 2 || is_named(call, "clGetPlatform") ? CL_OUT_OF_HOST_MEMORY
                                                        : CL_OUT_OF_RESOURCES;
}

/* This code is what a lost context gives, and the cure for that is a new one. */
static bool starts_afresh(const Outcome *outcome)
{
    if (outcome->run.fail_code != CL_OUT_OF_RESOURCES)
        return false;
    for (size_t i = outcome->run.fail_call; i < outcome->reply.calls.count; i++)
        if (is_named(list_at(outcome->reply.calls, i), "clCreateContext"))
            return true;
    return false;
}

/* Doing without an answer, an object or a needless wait is as good as giving up. So is a retry. */
static bool has_recovered(const Attempt *attempt, const Outcome *outcome)
{
    const HostCall *failed = list_at(outcome->reply.calls, outcome->run.fail_call - 1);
    const HostCall *next = list_at(outcome->reply.calls, outcome->run.fail_call);
    if (!failed)
        return false;
    const bool tried_again =
        same_site(failed, next) ||
        (is_named(next, failed->name) && (is_named(failed, "clBuildProgram") || *failed->kernel));
    const bool is_spare = (is_named(failed, "clGet") && !attempt->suite->needs_its_queries) ||
                          is_named(failed, "clCreate") || failed->is_needless;
    return attempt_is_right(attempt, outcome) &&
           (is_spare || tried_again || starts_afresh(outcome));
}

static Finding *unchecked(Attempt *attempt, const Outcome *outcome, const HostCall *call,
                          const char *consequence)
{
    Finding *finding =
        attempt_place(attempt, outcome, call->at,
                      finding_new(KIND_UNCHECKED_ERROR, "when this %s fails with %s, %s",
                                  call->name, wb_error_name(outcome->run.fail_code), consequence));
    finding_advise(finding, "The grader makes each call fail in turn, as a device that is short of "
                            "memory would. Check each one's error before the next call overwrites "
                            "it, go to the clean-up, and return that first error.");
    return finding;
}

static Finding *fault_on_the_way_out(Attempt *attempt, const Outcome *outcome, const HostCall *call,
                                     const Evidence *evidence)
{
    Finding *finding = attempt_finding(attempt, outcome, evidence);
    g_free(finding->related.message);
    finding->related.message = g_strdup_printf("when this %s fails", call->name);
    attempt_locate(attempt, outcome, call->at, &finding->related);
    return finding;
}

static Finding *fault_after_failure(Attempt *attempt, const Outcome *outcome, const HostCall *call)
{
    const Evidence *evidence = outcome_certain_evidence(outcome);
    const int result = (int)outcome->reply.result;
    if (!outcome->reply.is_finished) {
        const bool gives_a_value = is_named(call, "clEnqueueMap") || is_named(call, "clGet");
        if (gives_a_value && !(evidence && evidence_is(evidence, KIND_EARLY_EXIT)))
            return unchecked(attempt, outcome, call, "the program goes on, and crashes");
    } else if (result != outcome->run.fail_code && !has_recovered(attempt, outcome)) {
        g_autofree char *consequence =
            g_strdup_printf("the function returns %s", attempt_error_name(attempt, result));
        return unchecked(attempt, outcome, call, consequence);
    }
    return evidence ? fault_on_the_way_out(attempt, outcome, call, evidence) : NULL;
}

static bool is_warning(const Evidence *evidence)
{
    return evidence->is_warning;
}

static bool warn(Attempt *attempt, const Outcome *outcome, const HostCall *call)
{
    const Evidence *evidence = evidence_find(outcome->reply.evidence, is_warning);
    if (evidence) {
        Finding *finding = fault_on_the_way_out(attempt, outcome, call, evidence);
        g_free(finding->kind);
        finding->kind = g_strdup(KIND_WARNING);
        findings_add(&attempt->result->warnings, finding);
    }
    return evidence != NULL;
}

void judge_host_failures(Attempt *attempt, const Criterion *criterion G_GNUC_UNUSED)
{
    g_autoptr(Case) test = attempt_new_case(attempt, attempt_example(attempt), true);
    Run run = {.test = test,
               .runner = RUNNER_CHECKED,
               .with_host = true,
               .poison = poison_word(0),
               .is_quiet = true};
    g_autoptr(Outcome) unharmed = attempt_run(attempt, run);
    const HostCalls calls = unharmed ? unharmed->reply.calls : (HostCalls){0};
    bool has_warned = false;
    for (size_t i = 0; i < calls.count; i++) {
        if (!is_worth_failing(calls, i))
            continue;
        const HostCall *call = &calls.items[i];
        run.fail_call = i + 1;
        run.fail_code = code_for(call, i);
        /* The host is meant to cope with that error, not to return it. */
        if (run.fail_code == test->scenario.foreseen_error)
            run.fail_code = CL_OUT_OF_HOST_MEMORY;
        g_autoptr(Outcome) outcome = attempt_run(attempt, run);
        if (!outcome)
            return;
        /* With callbacks or threads, the calls may come in another order this time. */
        const HostCall *failed = list_at(outcome->reply.calls, i);
        if (outcome->reply.is_finished && !same_site(failed, call))
            continue;
        Finding *fault = fault_after_failure(attempt, outcome, call);
        if (fault) {
            attempt_fail(attempt, NULL, fault);
            return;
        }
        has_warned = has_warned || warn(attempt, outcome, call);
    }
}
