#include "grader/tutor/tutor.h"

#include "common/files.h"
#include "common/text.h"
#include "grader/course/places.h"
#include "grader/judge/build/build.h"
#include "grader/judge/verdict.h"
#include "grader/report/terminal.h"

#include <fcntl.h>
#include <unistd.h>

#define REDIRECTIONS "3<job.json 4<>arrays"

/* Set by the work that grader_try does. */
static char **debugger;

static char *saved_path(const char *name)
{
    return g_build_filename(places()->state, "debug", name, NULL);
}

/* The stage goes when the grader does. */
static bool keep_library(Job *job, GError **error)
{
    g_autofree char *path = saved_path("host.so");
    g_autofree char *bytes = NULL;
    size_t size;
    const bool kept = g_file_get_contents(job->library, &bytes, &size, error) &&
                      save_file(path, bytes, (gssize)size, error);
    g_free(job->library);
    job->library = g_steal_pointer(&path);
    return kept;
}

static bool save_job(Attempt *attempt, Run run, GError **error)
{
    g_autofree char *path = saved_path("arrays"), *job_path = saved_path("job.json");
    if (!save_file(path, "", 0, error))
        return false;
    const int file = open(path, O_WRONLY | O_CLOEXEC);
    g_autoptr(Job) job = executable_job(&attempt->student, run, 0, file, error);
    close(file);
    if (!job || (run.with_host && !keep_library(job, error)))
        return false;
    /* With nothing of the grader's above it, the debugger lists the right lines. */
    if (!run.with_host) {
        g_free(job->source);
        job->source = g_strdup(attempt_file(attempt, PART_KERNEL)->text);
    }
    g_autofree char *line = schema_print(&job_schema, job, false);
    return save_file(job_path, line, -1, error);
}

static void add_step(GStrvBuilder *command, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void add_step(GStrvBuilder *command, const char *format, ...)
{
    g_autofree char *step = FORMATTED(format);
    g_strv_builder_add_many(command, "-ex", step, NULL);
}

/* The line of the first finding, if that is in this file and may be told; else 0. */
static int failing_line(const Attempt *attempt, Part part)
{
    if (attempt->result->shows_only_symptoms)
        return 0;
    const Finding *first = list_at(attempt->result->findings, 0);
    const char *path = attempt_file(attempt, part)->path;
    return first && g_strcmp0(first->at.file, path) == 0 ? first->at.line : 0;
}

static bool has_found_race(const Attempt *attempt)
{
    const Finding *first = list_at(attempt->result->findings, 0);
    return first && g_str_equal(first->kind, KIND_DATA_RACE);
}

static char *quoted_words(char **words)
{
    GString *text = g_string_new(NULL);
    for (; *words; words++) {
        g_autofree char *quoted = g_shell_quote(*words);
        g_string_append_printf(text, "%s ", quoted);
    }
    return g_string_free(text, FALSE);
}

static void debug_host(GStrvBuilder *command, Attempt *attempt, char **runner, char **settings)
{
    g_autofree char *path = g_canonicalize_filename(attempt_file(attempt, PART_HOST)->path, NULL);
    g_autofree char *sources = g_path_get_dirname(path);
    g_autofree char *saved = saved_path("");
    g_strv_builder_add_many(command, "gdb", "--quiet", "--cd", saved, "--directory", sources, NULL);
    add_step(command, "set breakpoint pending on");
    add_step(command, "set print thread-events off");
    for (char **setting = settings; *setting; setting++)
        add_step(command, "set environment %s", *setting);
    g_autofree char *function = prototype_name(attempt->suite->prototype);
    if (failing_line(attempt, PART_HOST))
        add_step(command, "break host.c:%d", failing_line(attempt, PART_HOST));
    else
        add_step(command, "break host.c:%s", function);
    add_step(command, "break __asan_on_error");
    g_autofree char *arguments = quoted_words(runner + 1);
    add_step(command, "run %s" REDIRECTIONS, arguments);
    g_strv_builder_add(command, runner[0]);
    result_note(attempt->result,
                "This is gdb. Try: print NAME, info locals, next, continue, backtrace, quit.");
}

/* PoCL merges a group's work-items into one loop, and gdb then shows wrong values for a kernel's
 * variables. The simulator has a debugger of its own, with gdb's commands. */
static void debug_kernel(GStrvBuilder *command, Attempt *attempt, char **runner, char **settings)
{
    g_autofree char *saved = saved_path("");
    g_strv_builder_add_many(command, "env", "-C", saved, NULL);
    g_strv_builder_addv(command, (const char **)settings);
    /* Only then, since Oclgrind's own check also stops at some right code. */
    if (has_found_race(attempt))
        g_strv_builder_add(command, "OCLGRIND_DATA_RACES=1");
    g_strv_builder_add_many(command, "OCLGRIND_INTERACTIVE=1", "OCLGRIND_MAX_ERRORS=10", "sh", "-c",
                            "unset OCLGRIND_LOG; exec \"$@\" " REDIRECTIONS, "sh", NULL);
    g_strv_builder_addv(command, (const char **)runner);
    const int line = failing_line(attempt, PART_KERNEL);
    g_autofree char *place = line ? g_strdup_printf("%d", line) : g_strdup("LINE");
    result_note(attempt->result,
                "This is the simulator's debugger, which takes gdb's commands and stops by itself "
                "at a fault. Try: break %s, continue, print NAME, next, workitem 5, quit.",
                place);
}

static char **command_for(Attempt *attempt, Run run)
{
    g_auto(GStrv) runner = NULL;
    g_auto(GStrv) settings = NULL;
    runner_pool_command(attempt->student.runners->device, run.runner, &runner, &settings);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    (run.with_host ? debug_host : debug_kernel)(command, attempt, runner, settings);
    return g_strv_builder_end(command);
}

static void prepare(Attempt *attempt)
{
    if (!example_builds(attempt))
        return;
    findings_clear(&attempt->result->warnings);
    verdict_reach(attempt);
    Run run = attempt->has_failing_run ? attempt->failing_run : example_plan(attempt);
    const Shape shape =
        attempt->has_failing_run ? attempt->failing_shape : attempt_example(attempt);
    g_autoptr(Case) test = attempt_new_case(attempt, shape, run.runner == RUNNER_CHECKED);
    run.test = test;
    run.is_quiet = false;
    if (!run.with_host)
        run.runner = RUNNER_SIMULATOR;
    g_autoptr(GError) error = NULL;
    if (!run.with_host && !simulator_is_installed()) {
        result_note(attempt->result, "Stepping through a kernel needs the simulator, Oclgrind.");
    } else if (!save_job(attempt, run, &error)) {
        attempt_trouble(attempt, "%s", error->message);
    } else {
        result_note(attempt->result, "%s, with %s.",
                    attempt->has_failing_run ? "Here is the failing case"
                                             : "Nothing fails, so here is an example",
                    test->label);
        debugger = command_for(attempt, run);
    }
}

char **replay_prepare(Grader *grader, const Exercise *exercise)
{
    terminal_print(BOLD, "%s %s\n", exercise->id, exercise->title);
    g_autoptr(Result) result = grader_try(grader, exercise, prepare);
    terminal_findings(result, 0);
    return g_steal_pointer(&debugger);
}
