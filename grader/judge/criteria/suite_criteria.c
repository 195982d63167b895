#include "grader/suite/criterion.h"

#include "checker/poison.h"
#include "common/text.h"
#include "grader/judge/build/build.h"
#include "grader/judge/criteria/criteria.h"
#include "grader/judge/criteria/shared_runs.h"

bool rule_fail(Attempt *attempt, const Outcome *outcome, Place at, const char *kind,
               const char *format, ...)
{
    Finding *finding = finding_from_text(kind, FORMATTED(format));
    attempt_fail(attempt, NULL, attempt_place(attempt, outcome, at, finding));
    return false;
}

bool trial_fail(Attempt *attempt, const Outcome *outcome, Place at, const char *kind,
                const char *format, ...)
{
    Finding *finding = finding_from_text(kind, FORMATTED(format));
    finding_name_input(finding, outcome->run.test->label, "");
    attempt_fail(attempt, NULL, attempt_place(attempt, outcome, at, finding));
    return false;
}

bool source_fail(Attempt *attempt, Part part, const char *pattern, const char *kind,
                 const char *format, ...)
{
    Finding *finding = finding_from_text(kind, FORMATTED(format));
    const SourceFile *file = attempt_file(attempt, part);
    remark_locate(&finding->at, file, text_find_code(file->text, "%s", pattern));
    attempt_fail(attempt, NULL, finding);
    return false;
}

void criterion_give_credit(Attempt *attempt, double share, const char *chart)
{
    g_return_if_fail(attempt->criterion.has_failed);
    attempt->criterion.credit = share;
    Finding *last = list_end(attempt->result->findings) - 1;
    g_free(last->detail);
    last->detail = g_strdup(chart);
}

bool criterion_has_failed(const Attempt *attempt)
{
    return attempt->criterion.has_failed;
}

/* A word in a printf is not code, but the string in a _Pragma is. */
static char *bare_code(const char *source)
{
    g_autofree char *code = text_without_comments(source);
    g_autoptr(GRegex) string = g_regex_new("\"(?!OPENCL )(\\\\.|[^\"\\\\\\n])*+\"", 0, 0, NULL);
    return g_regex_replace_literal(string, code, -1, 0, "", 0, NULL);
}

/* NULL if the file is worded as it should be. */
static Finding *wording_finding(const SourceFile *file, const Wording *wording, const char *kind)
{
    g_autofree char *code = bare_code(file->text);
    const int line = text_find_line(code ? code : file->text, wording->pattern);
    if ((line != 0) == wording->is_required)
        return NULL;
    Finding *finding = finding_new(kind, "%s", wording->message);
    remark_locate(&finding->at, file, line);
    finding_advise(finding, "%s", wording->advice);
    return finding;
}

void judge_wording(Attempt *attempt, const Criterion *criterion)
{
    Finding *finding = NULL;
    for (const Wording *wording = criterion->data; wording->pattern && !finding; wording++)
        finding = wording_finding(attempt_file(attempt, PART_KERNEL), wording, KIND_NOT_PORTABLE);
    if (finding)
        attempt_fail(attempt, NULL, finding);
}

void warn_of_wordings(Attempt *attempt)
{
    for (const Wording *each = attempt->suite->host_warnings; each && each->pattern; each++) {
        Finding *finding = wording_finding(attempt_file(attempt, PART_HOST), each, KIND_WARNING);
        if (finding)
            findings_add(&attempt->result->warnings, finding);
    }
}

void rule_limit_downloads(Attempt *attempt, const Outcome *outcome, size_t allowed,
                          const char *advice)
{
    const HostCall *first = NULL;
    size_t bytes = 0;
    LIST_EACH (call, outcome->reply.calls) {
        bytes += call->down + call->mapped_down;
        first = first || !bytes ? first : call;
    }
    if (bytes > allowed)
        rule_fail(attempt, outcome, first->at, KIND_TOO_MUCH_TRAFFIC,
                  "more than the result is brought back to the host, starting here\nOn a GPU each "
                  "such trip crosses the bus, which is far slower than the kernels. %s",
                  advice);
}

void judge_trials(Attempt *attempt, const Criterion *criterion)
{
    ((const Trials *)criterion->data)->run(attempt);
}

Case *trial_case(Attempt *attempt, Shape shape)
{
    return attempt_keep_case(attempt, attempt_new_case(attempt, shape, true));
}

const Outcome *trial_run_failing(Attempt *attempt, const Case *test, size_t call, int error)
{
    const Run run = {.test = test,
                     .runner = RUNNER_CHECKED,
                     .with_host = true,
                     .poison = poison_word(0),
                     .fail_call = call,
                     .fail_code = error};
    return attempt_keep_outcome(attempt, attempt_run(attempt, run));
}

const Outcome *trial_run(Attempt *attempt, const Case *test)
{
    return trial_run_failing(attempt, test, 0, 0);
}

const Outcome *trial_small(Attempt *attempt, size_t index)
{
    return small_run(attempt, PART_HOST, index);
}

bool trial_passes(Attempt *attempt, const Outcome *outcome, const char *advice)
{
    if (!outcome)
        return false;
    Finding *fault = host_fault(attempt, outcome);
    if (!fault) {
        list_add(attempt->passed_trials, outcome);
        return true;
    }
    if (advice && g_str_equal(fault->kind, KIND_WRONG_ANSWER)) {
        g_clear_pointer(&fault->advice, g_free);
        finding_advise(fault, "%s", advice);
    }
    attempt_fail(attempt, outcome, fault);
    return false;
}
