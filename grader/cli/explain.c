/* clbook explain: what an OpenCL error means. */
#include "checker/advice/advice.h"
#include "common/errors.h"
#include "common/terminal.h"
#include "grader/command/command.h"

#include <stdio.h>

static char *list_calls(const ClErrorRow *row, const char *separator)
{
    g_auto(GStrv) calls = g_strsplit(row->calls, " ", -1);
    return g_strjoinv(separator, calls);
}

static void explain(int code, const char *call)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_string_printf(out, "%s (%d)%s%s\n\n", wb_error_name(code), code, call ? " from " : "",
                    call ? call : "");
    wrap_append(out, "  ", cl_error_advice(code, call));
    for (const ClErrorRow *row = cl_error_rows; !call && row->advice; row++) {
        if (row->code != code || !row->calls)
            continue;
        g_autofree char *calls = list_calls(row, ", ");
        g_string_append_c(out, '\n');
        wrap_append(out, "  From ", calls);
        wrap_append(out, "    ", row->advice);
    }
    fputs(out->str, stdout);
}

static char *with_code_spans(const char *advice)
{
    g_autoptr(GRegex) code =
        g_regex_new("\\b(cl[A-Z_]|CL_|__)\\w+|\\b\\w+_(t|data|size)\\b|\\bNULL\\b|sizeof\\(\\w+\\)|"
                    "(?<= )([&#.]\\w+|-cl[-\\w]+|-D)",
                    0, 0, NULL);
    return g_regex_replace(code, advice, -1, 0, "`\\0`", 0, NULL);
}

static void print_markdown(void)
{
    puts("# OpenCL errors\n\n"
         "Every error code of OpenCL 1.2 and 3.0, with its usual causes. In a terminal, "
         "`clbook explain -54` prints one, and `clbook explain -30 clCreateBuffer` narrows it to "
         "the call that returned it.");
    for (const ClErrorRow *row = cl_error_rows; row->advice; row++) {
        g_autofree char *advice = with_code_spans(row->advice);
        g_autofree char *calls = row->calls ? list_calls(row, "`, `") : NULL;
        if (calls)
            printf("%s- From `%s`: %s\n", row[-1].calls ? "" : "\n", calls, advice);
        else
            printf("\n## `%s` (%d)\n\n%s\n", wb_error_name(row->code), row->code, advice);
    }
}

static void list_errors(void)
{
    for (const ClErrorRow *row = cl_error_rows; row->advice; row++)
        if (!row->calls)
            printf("%5d  %s\n", row->code, wb_error_name(row->code));
}

static int run(int argc, char **argv)
{
    /* The option parser would take -54 for an option. */
    for (int i = 1; i < argc; i++)
        argv[i] += argv[i][0] == '-' && g_ascii_isdigit(argv[i][1]);
    gboolean markdown = FALSE;
    const GOptionEntry options[] = {
        {"markdown", 0, 0, G_OPTION_ARG_NONE, &markdown, "Print all errors as Markdown", NULL},
        {0},
    };
    if (!command_parse(&argc, &argv, options))
        return EXIT_TROUBLE;
    int code;
    if (argc > 3 || (argc == 3 && !g_str_has_prefix(argv[2], "cl")))
        return command_fail("give one error, then the call that returned it if you know: "
                            "clbook explain -30 clCreateBuffer");
    if (markdown)
        print_markdown();
    else if (argc == 1)
        list_errors();
    else if (cl_error_parse(argv[1], &code))
        explain(code, argc == 3 ? argv[2] : NULL);
    else if (g_str_equal(argv[1], "9999"))
        puts("-9999 is NVIDIA's own code: a kernel read or wrote outside its buffers.");
    else
        return command_fail("%s is not an OpenCL error. `clbook explain` lists them.", argv[1]);
    return 0;
}

COMMAND("explain", "[ERROR [CALL]]", "Say what an OpenCL error code or name means", run)
