/* Turns evidence into findings that point at the student's own lines. */
#include "checker/advice/root_cause.h"
#include "common/text.h"
#include "grader/judge/attempt/attempt.h"
#include "grader/judge/build/diagnostics.h"

/* Returns the line of the caller, if the place is in a helper function of the host. */
static int locate(Attempt *attempt, const Outcome *outcome, Place place, Remark *remark)
{
    const Run *run = &outcome->run;
    if (!attempt->has_failing_run && run->test) {
        attempt->has_failing_run = true;
        attempt->failing_run = *run;
        attempt->failing_shape = run->test->shape;
    }
    int lines[2] = {run->with_host ? 0 : place.line};
    if (run->with_host)
        host_build_lines(attempt->student.host,
                         run->runner == RUNNER_CHECKED ? BUILD_CHECKED : BUILD_PLAIN, place, lines,
                         G_N_ELEMENTS(lines));
    remark_locate(remark, attempt_file(attempt, run->with_host ? PART_HOST : PART_KERNEL),
                  lines[0]);
    return lines[1];
}

void attempt_locate(Attempt *attempt, const Outcome *outcome, Place place, Remark *remark)
{
    locate(attempt, outcome, place, remark);
}

static Finding *place_finding(Attempt *attempt, const Outcome *outcome, Place place,
                              Finding *finding)
{
    const int caller = locate(attempt, outcome, place, &finding->at);
    if (caller && caller != finding->at.line && !finding->related.message) {
        finding->related.message = g_strdup("in a function called from here");
        remark_locate(&finding->related, attempt_file(attempt, PART_HOST), caller);
    }
    return finding;
}

static Place place_of_kernel(const SourceFile *file, const char *kernel)
{
    g_autofree char *code = text_without_comments(file->text);
    g_autofree char *name = g_regex_escape_string(kernel, -1);
    g_autofree char *pattern = g_strdup_printf("\\b%s\\s*\\(", name);
    return (Place){.line = text_find_line(code, pattern)};
}

Finding *attempt_finding(Attempt *attempt, const Outcome *outcome, const Evidence *evidence)
{
    Finding *finding = finding_from(evidence);
    if (evidence->related)
        locate(attempt, outcome, evidence->related_at, &finding->related);
    const Place place = evidence->kernel && !outcome->run.with_host
                            ? place_of_kernel(attempt_file(attempt, PART_KERNEL), evidence->kernel)
                            : evidence->at;
    return place_finding(attempt, outcome, place, finding);
}

Finding *attempt_finding_at(Attempt *attempt, const Outcome *outcome, Place place, const char *kind,
                            const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return place_finding(attempt, outcome, place, finding_new(kind, "%s", message));
}
