/* What a compiler or a linker prints. */
#include "grader/judge/build/build.h"
#include "grader/report/terminal.h"
#include "tests/fuzz/fuzz.h"

static void read_log(const char *log, size_t size G_GNUC_UNUSED)
{
    static char path[] = "host.c", text[] = "one\n\ttwo\nthree";
    const SourceFile file = {FILE_WRITTEN, path, text, NULL};
    g_autoptr(Result) result = result_new("3.1", "Add", 10);
    diagnostics_read(log, &file, &result->findings, &result->warnings);
    for (size_t i = 0; i < result->findings.count; i++)
        g_assert_cmpint(result->findings.items[i].at.line, >=, 0);
    terminal_findings(result, 0);
    g_autoptr(json_t) json = schema_encode(&result_schema, result);
    g_assert_nonnull(json);
}

FUZZ_TARGET("diagnostics", read_log)
