/* The student's host, when no call fails. */
#include "grader/judge/criteria/criteria.h"

#include "checker/poison.h"
#include "common/text.h"
#include "grader/judge/build/diagnostics.h"
#include "grader/judge/build/driver.h"

#include <string.h>

static int line_that_names(const SourceFile *file, const char *name)
{
    g_autofree char *code = text_without_comments(file->text);
    g_autofree char *pattern = g_strdup_printf("%s\\b", name);
    return text_find_line(code, pattern);
}

static void fail_to_compile(Attempt *attempt)
{
    const SourceFile *file = &attempt->student.submission->files[PART_HOST];
    const char *refused = host_build_refused(attempt->student.host);
    if (refused) {
        Finding *finding = finding_new(KIND_API_MISUSE, "the code uses %s", refused);
        remark_locate(&finding->at, file, line_that_names(file, refused));
        finding_advise(finding, "That would reach round the grader's checks. Call OpenCL's "
                                "functions directly, by their own names.");
        attempt_fail(attempt, NULL, finding);
        return;
    }
    fail_with_log(attempt, PART_HOST, host_build_log(attempt->student.host), 0);
    if (attempt->has_trouble)
        return;
    Finding *finding = list_end(attempt->result->findings) - 1;
    g_autofree char *name = prototype_name(attempt->suite->prototype);
    if (strstr(finding->at.message, name))
        finding_advise(finding, "The contract asks for exactly this function: %s",
                       attempt->suite->prototype);
}

/* Compiled afresh, since an earlier build says nothing of the disk and the compiler now. */
static bool machine_can_compile(Attempt *attempt)
{
    Executable *reference = &attempt->reference;
    reference->host = NULL;
    g_clear_pointer(&reference->runners->host, host_build_free);
    g_autoptr(GError) error = NULL;
    if (!executable_start_host(reference, &error))
        attempt_trouble(attempt, "%s", error->message);
    else if (!host_build_finish(reference->host))
        attempt_trouble(attempt, "the course's own host code does not compile here.\n%s",
                        host_build_log(reference->host));
    return !attempt->has_trouble;
}

void judge_host_compiles(Attempt *attempt, const Criterion *criterion G_GNUC_UNUSED)
{
    Executable *student = &attempt->student;
    g_autoptr(GError) error = NULL;
    if (!executable_start_host(student, &error))
        attempt_trouble(attempt, "%s", error->message);
    else if (host_build_finish(student->host))
        diagnostics_read(host_build_log(student->host), 0, &student->submission->files[PART_HOST],
                         NULL, &attempt->result->warnings);
    else if (host_build_never_started(student->host))
        attempt_trouble(attempt, "the compiler did not start. %s", host_build_log(student->host));
    else if (machine_can_compile(attempt))
        fail_to_compile(attempt);
}

static Outcome *run_host(Attempt *attempt, const Case *test, RunnerKind runner, size_t turn,
                         bool is_quiet)
{
    const Run run = {.test = test,
                     .runner = runner,
                     .with_host = true,
                     .poison = poison_word(turn),
                     .is_quiet = is_quiet};
    g_autoptr(Outcome) outcome = attempt_run(attempt, run);
    Finding *fault = outcome ? host_fault(attempt, outcome) : NULL;
    if (!fault)
        return g_steal_pointer(&outcome);
    if (test->advice)
        finding_advise(fault, "%s", test->advice);
    attempt_fail(attempt, outcome, fault);
    return NULL;
}

void judge_host_answers(Attempt *attempt, const Criterion *criterion G_GNUC_UNUSED)
{
    const Shapes *small = &attempt->suite->small;
    for (size_t i = 0; i < small->count; i++) {
        g_autoptr(Case) test = attempt_case(attempt, small->shapes[i], true);
        if (attempt_skips(attempt, test, RUNNER_CHECKED))
            continue;
        Outcome *outcome = run_host(attempt, test, RUNNER_CHECKED, i, false);
        if (!outcome)
            return;
        const json_t *leak = outcome_find(outcome, evidence_is_leak);
        if (leak && !attempt->pending[PART_HOST])
            attempt->pending[PART_HOST] = attempt_finding(attempt, outcome, leak);
        attempt_keep(attempt, g_steal_pointer(&test), outcome);
    }
}

void judge_rule(Attempt *attempt, const Criterion *criterion)
{
    ((const Rule *)criterion->data)->look(attempt, attempt->last_outcome);
}

/* A warning, since each file meets its contract: a kernel may read back its output. */
static void look_for_forbidden_read(Attempt *attempt, const Outcome *outcome)
{
    const char *key;
    json_t *made;
    json_object_foreach (json_object_get(outcome->reply, "write_only"), key, made) {
        const int line = (int)json_whole(attempt->loads, key);
        if (!line)
            continue;
        Finding *finding = attempt_finding_at(
            attempt, outcome, made, KIND_WARNING,
            "this buffer is CL_MEM_WRITE_ONLY, which promises that no kernel reads it");
        finding->related.message = g_strdup("but your kernel reads it here");
        remark_locate(&finding->related, &attempt->student.submission->files[PART_KERNEL], line);
        finding_advise(
            finding,
            "What such a read gives is undefined, even if the kernel has just "
            "written there, and += reads too. The answers came out right, but only by luck. Make "
            "the buffer CL_MEM_READ_WRITE, or build the result in a variable and store it once.");
        findings_add(&attempt->result->warnings, finding);
        return;
    }
}

void judge_together(Attempt *attempt, const Criterion *criterion G_GNUC_UNUSED)
{
    if (attempt_skips(attempt, attempt_final_case(attempt), RUNNER_DEVICE))
        return;
    g_autoptr(Outcome) outcome =
        run_host(attempt, attempt_final_case(attempt), RUNNER_DEVICE, 0, true);
    const json_t *leak = outcome ? outcome_find(outcome, evidence_is_leak) : NULL;
    if (leak)
        attempt_fail(attempt, outcome, attempt_finding(attempt, outcome, leak));
    else if (outcome && attempt->result->findings.count == 0)
        look_for_forbidden_read(attempt, outcome);
}
