#include "portable.h"

#include "common/text.h"
#include "grader/judge/attempt.h"
#include "grader/judge/build/diagnostics.h"

/* A word in a printf is not code, but the string in a _Pragma is. */
static char *bare_code(const char *source)
{
    g_autofree char *code = text_without_comments(source);
    g_autoptr(GRegex) string = g_regex_new("\"(?!OPENCL )(\\\\.|[^\"\\\\\\n])*+\"", 0, 0, NULL);
    return g_regex_replace_literal(string, code, -1, 0, "", 0, NULL);
}

void judge_wording(Attempt *attempt, const Criterion *criterion)
{
    const SourceFile *kernel = &attempt->student.submission->files[PART_KERNEL];
    g_autofree char *code = bare_code(kernel->text);
    for (const Wording *wording = criterion->data; wording->pattern; wording++) {
        const int line = text_find_line(code ? code : kernel->text, wording->pattern);
        if ((line != 0) == wording->is_required)
            continue;
        Finding *finding = finding_new(KIND_NOT_PORTABLE, "%s", wording->message);
        remark_locate(&finding->at, kernel, line);
        finding_advise(finding, "%s", wording->advice);
        attempt_fail(attempt, NULL, finding);
        return;
    }
}
