/* clbook explain: what an OpenCL error, or a message from a build, means. */
#include "checker/advice/advice.h"
#include "common/errors.h"
#include "common/terminal.h"
#include "common/text.h"
#include "grader/command/command.h"

#include <stdio.h>
#include <unistd.h>

/* The rest of a longer log is not read, and mostly follows from its start. */
enum { MOST_BYTES = 256 << 10 };

#define CHECK_COMMAND "`clbook check -- ./program`"

/* The other codes speak of the machine, or come with a build log. */
static bool is_programs_fault(int code)
{
    return g_regex_match_simple("^CL_(OUT_OF_RESOURCES|EXEC_STATUS_|INVALID_(?!PLATFORM))",
                                wb_error_name(code), 0, 0);
}

static char *list_calls(const ClErrorRow *row, const char *separator)
{
    g_auto(GStrv) calls = g_strsplit(row->calls, " ", -1);
    return g_strjoinv(separator, calls);
}

static char *explain_code(int code, const char *call)
{
    GString *out = g_string_new(NULL);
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
    if (is_programs_fault(code)) {
        g_string_append_c(out, '\n');
        wrap_append(out, "  ", "To find the line and the cause, run " CHECK_COMMAND ".");
    }
    return g_string_free(out, FALSE);
}

/* The first OpenCL function that the line names, or NULL. */
static char *call_in(const char *line)
{
    g_autoptr(GRegex) call = g_regex_new("\\bcl[A-Z][A-Za-z0-9]+", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(call, line, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
}

static char *explain_message(const char *line, const char *advice)
{
    g_autofree char *shown = text_printable(line);
    GString *out = g_string_new(g_strstrip(shown));
    g_string_append(out, "\n\n");
    wrap_append(out, "  ", advice);
    return g_string_free(out, FALSE);
}

/* NULL if the line holds nothing known, or only advice that is in `given`. */
static char *explain_line(const char *line, GHashTable *given)
{
    const char *advice = build_error_advice(line);
    if (g_regex_match_simple("^9999$|-9999\\b", line, 0, 0))
        advice =
            "-9999 is NVIDIA's own code: a kernel read or wrote outside its buffers. " CHECK_COMMAND
            " finds the line.";
    else if (g_regex_match_simple("segmentation fault|SIGSEGV|bus error|double free or corruption",
                                  line, G_REGEX_CASELESS, 0))
        advice =
            "The program used memory that is not its own. In OpenCL that is usually a size in "
            "elements where bytes are meant, an array that was freed before its copy had finished, "
            "or, on a CPU, a kernel's overrun. Build with -g, and run " CHECK_COMMAND ".";
    if (advice)
        return g_hash_table_add(given, (char *)advice) ? explain_message(line, advice) : NULL;
    int code;
    if (!cl_error_find(line, &code))
        return NULL;
    g_autofree char *call = call_in(line);
    return g_hash_table_add(given, (char *)cl_error_advice(code, call)) ? explain_code(code, call)
                                                                        : NULL;
}

static int explain_text(const char *text)
{
    g_autoptr(GHashTable) given = g_hash_table_new(NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *explained = explain_line(*line, given);
        if (explained)
            printf("%s%s", g_hash_table_size(given) > 1 ? "\n" : "", explained);
    }
    if (g_hash_table_size(given))
        return 0;
    return command_fail(
        "that holds no OpenCL error, and no known message from a build. `clbook "
        "explain` lists the errors. If a program gives wrong results, run " CHECK_COMMAND ".");
}

static char *read_input(void)
{
    if (isatty(STDIN_FILENO))
        fputs("Paste the message, then press Enter and Ctrl-D.\n", stderr);
    g_autofree char *bytes = g_malloc(MOST_BYTES);
    return text_from_file(bytes, fread(bytes, 1, MOST_BYTES, stdin));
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

static int explain_words(char **words)
{
    int code;
    const bool names_call =
        words[1] && !words[2] && g_regex_match_simple("^cl\\w+$", words[1], G_REGEX_RAW, 0);
    if ((!words[1] || names_call) && cl_error_parse(words[0], &code)) {
        g_autofree char *explained = explain_code(code, words[1]);
        fputs(explained, stdout);
        return 0;
    }
    g_autofree char *joined = g_strjoinv(" ", words);
    g_autofree char *text = g_str_equal(joined, "-") ? read_input() : g_utf8_make_valid(joined, -1);
    return explain_text(text);
}

static int run(int argc, char **argv)
{
    gboolean markdown = FALSE;
    const GOptionEntry options[] = {
        {"markdown", 0, 0, G_OPTION_ARG_NONE, &markdown, "Print all errors as Markdown", NULL},
        {0},
    };
    /* The parser would take -54 or -lOpenCL for an option. */
    const bool has_options =
        argc > 1 && (g_str_has_prefix(argv[1], "--") || g_str_equal(argv[1], "-h"));
    if (has_options && !command_parse(&argc, &argv, options))
        return EXIT_TROUBLE;
    if (markdown) {
        print_markdown();
        return 0;
    }
    if (argc > 1)
        return explain_words(argv + 1);
    g_autofree char *piped = isatty(STDIN_FILENO) ? g_strdup("") : read_input();
    if (*piped)
        return explain_text(piped);
    list_errors();
    return 0;
}

COMMAND("explain", "[ERROR [CALL] | MESSAGE | -]",
        "Say what an OpenCL error, or a message from a compiler or linker, means", run)
