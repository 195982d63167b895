/* Turns evidence into findings that point at the student's own lines. */
#include "grader/judge/attempt.h"

#include "checker/advice/cl_errors.h"
#include "common/errors.h"
#include "common/text.h"
#include "grader/judge/build/diagnostics.h"

/* Fills `lines` with the line itself and, in a helper function, the line that called it. */
static size_t host_lines(Attempt *attempt, const Outcome *outcome, const json_t *place,
                         int lines[2])
{
    g_autoptr(GArray) addresses = g_array_new(FALSE, FALSE, sizeof(guint32));
    const json_t *frames = json_object_get(place, "frames");
    for (size_t i = 0; i < MIN(json_array_size(frames), 16); i++) {
        const guint32 address = json_integer_value(json_array_get(frames, i));
        g_array_append_val(addresses, address);
    }
    const BuildKind kind = outcome->run.runner == RUNNER_CHECKED ? BUILD_CHECKED : BUILD_PLAIN;
    return host_build_lines(attempt->student.host, kind, addresses, lines, 2);
}

static int kernel_line(const SourceFile *kernel, const json_t *place)
{
    if (!*json_text(place, "kernel"))
        return (int)json_whole(place, "line");
    g_autofree char *code = text_without_comments(kernel->text);
    g_autofree char *name = g_regex_escape_string(json_text(place, "kernel"), -1);
    g_autofree char *pattern = g_strdup_printf("\\b%s\\s*\\(", name);
    return text_find_line(code, pattern);
}

/* Returns the line of the caller, if the place is in a helper function of the host. */
static int locate(Attempt *attempt, const Outcome *outcome, const json_t *place, Remark *remark)
{
    if (!attempt->has_failing_run && outcome->run.test) {
        attempt->has_failing_run = true;
        attempt->failing_run = outcome->run;
        attempt->failing_shape = outcome->run.test->shape;
    }
    const SourceFile *files = attempt->student.submission->files;
    int lines[2] = {0};
    if (outcome->run.with_host)
        host_lines(attempt, outcome, place, lines);
    else
        lines[0] = kernel_line(&files[PART_KERNEL], place);
    remark_locate(remark, &files[outcome->run.with_host ? PART_HOST : PART_KERNEL], lines[0]);
    return lines[1];
}

void attempt_locate(Attempt *attempt, const Outcome *outcome, const json_t *place, Remark *remark)
{
    locate(attempt, outcome, place, remark);
}

static void place_finding(Attempt *attempt, const Outcome *outcome, const json_t *place,
                          Finding *finding)
{
    const int caller = locate(attempt, outcome, place, &finding->at);
    if (caller && caller != finding->at.line && !finding->related.message) {
        finding->related.message = g_strdup("in a function called from here");
        remark_locate(&finding->related, &attempt->student.submission->files[PART_HOST], caller);
    }
}

Finding *attempt_finding(Attempt *attempt, const Outcome *outcome, const json_t *evidence)
{
    const char *kind = json_text(evidence, "kind"), *message = json_text(evidence, "message");
    const char *call = json_text(evidence, "call"), *advice = json_text(evidence, "advice");
    const int error = (int)json_whole(evidence, "error");
    Finding *finding = error ? finding_new(kind, "%s fails with %s (%d): %s", call,
                                           wb_error_name(error), error, message)
                             : finding_new(kind, "%s", message);
    if (!*advice && error && cl_error_advice(error, call))
        advice = cl_error_advice(error, call);
    finding_advise(finding, "%s", advice);
    const json_t *related = json_object_get(evidence, "related");
    if (related) {
        finding->related.message = g_strdup(json_text(related, "message"));
        locate(attempt, outcome, json_object_get(related, "at"), &finding->related);
    }
    place_finding(attempt, outcome, json_object_get(evidence, "at"), finding);
    return finding;
}

Finding *attempt_finding_at(Attempt *attempt, const Outcome *outcome, const json_t *call,
                            const char *kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Finding *finding = finding_new(kind, "%s", message);
    place_finding(attempt, outcome, json_object_get(call, "at"), finding);
    return finding;
}
