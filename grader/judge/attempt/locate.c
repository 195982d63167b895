/* Turns evidence into findings that point at the student's own lines. */
#include "checker/advice/advice.h"
#include "common/text.h"
#include "grader/judge/attempt/attempt.h"
#include "grader/judge/build/build.h"

int attempt_locate(Attempt *attempt, const Outcome *outcome, Place place, Remark *remark)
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

Finding *attempt_place(Attempt *attempt, const Outcome *outcome, Place place, Finding *finding)
{
    const int caller = attempt_locate(attempt, outcome, place, &finding->at);
    if (caller && caller != finding->at.line && !finding->related.message) {
        finding->related.message = g_strdup("in a function called from here");
        remark_locate(&finding->related, attempt_file(attempt, PART_HOST), caller);
    }
    return finding;
}

Finding *attempt_finding(Attempt *attempt, const Outcome *outcome, const Evidence *evidence)
{
    Evidence known = *evidence;
    if (known.topic && !exercise_knows(attempt->student.exercise, known.topic))
        known.remedy = NULL;
    Finding *finding = finding_from(&known);
    if (evidence->related)
        attempt_locate(attempt, outcome, evidence->related_at, &finding->related);
    Place place = evidence->at;
    if (evidence->kernel && !outcome->run.with_host) {
        g_autofree char *name = g_regex_escape_string(evidence->kernel, -1);
        place.line = text_find_code(attempt_file(attempt, PART_KERNEL)->text, "\\b%s\\s*\\(", name);
    }
    return attempt_place(attempt, outcome, place, finding);
}
