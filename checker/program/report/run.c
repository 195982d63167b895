/* Runs a program under the checker, and shows how far it has come. */
#include "checker/program/report/report.h"

#include "common/files.h"
#include "common/text.h"

#include <stdio.h>
#include <unistd.h>

enum { FIRST_LIVE_SECONDS = 2, FIRST_LOGGED_SECONDS = 10 };

typedef struct {
    const char *folder;
    int64_t start;
    double due; /* in seconds from then */
    bool is_live, is_shown;
} Progress;

/* NULL unless a kernel runs now. */
static char *describe_progress(const char *folder, double seconds)
{
    g_auto(Journals) journals = journals_read(folder, false);
    const Status *running = NULL;
    long launches = 0;
    LIST_EACH (journal, journals) {
        launches += journal->status.launches;
        running = journal->status.running ? &journal->status : running;
    }
    g_autofree char *name = running ? text_printable(running->kernel) : NULL;
    return name ? g_strdup_printf("clbook: launch %ld, %.32s, %.0f s", launches, name, seconds)
                : NULL;
}

/* A terminal's cursor stays at the line's start, so that the program's own output replaces it. A
 * log gets whole lines, ever more seldom. */
static void show_progress(void *data)
{
    Progress *progress = data;
    const double seconds = (g_get_monotonic_time() - progress->start) * 1e-6;
    if (seconds < progress->due)
        return;
    g_autofree char *line = describe_progress(progress->folder, seconds);
    if (progress->is_live) {
        if (line || progress->is_shown)
            fprintf(stderr, "\033[K\033[2m%s\033[0m\r", line ? line : "");
        progress->is_shown = line;
    } else if (line) {
        fprintf(stderr, "%s\n", line);
        progress->due = 2 * seconds;
    }
}

bool program_check(const ProgramOptions *options, char **command, ProgramReport *report,
                   GError **error)
{
    g_auto(Suppressions) suppressions = {0};
    if (options->suppressions && !suppressions_read(options->suppressions, &suppressions, error))
        return false;
    g_autofree char *folder = g_dir_make_tmp("clbook-check-XXXXXX", error);
    if (!folder)
        return false;
    ProgramOptions whole = *options;
    whole.settings.accepted_races = suppressions_accepted_races(suppressions);
    g_auto(GStrv) environment = program_environment(&whole, folder, error);
    LIST_EACH (text, whole.settings.accepted_races)
        g_free(*text);
    g_free(whole.settings.accepted_races.items);
    const bool is_live = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    Progress progress = {.folder = folder,
                         .start = g_get_monotonic_time(),
                         .due = is_live ? FIRST_LIVE_SECONDS : FIRST_LOGGED_SECONDS,
                         .is_live = is_live};
    Ending ending;
    const bool has_run =
        environment && child_run(command, environment, show_progress, &progress, &ending, error);
    if (progress.is_shown)
        fputs("\033[K", stderr);
    g_auto(Journals) journals = journals_read(folder, true);
    remove_tree(folder);
    if (has_run)
        *report = report_from(journals, ending, suppressions, options);
    if (has_run && options->settings.is_viewed)
        report->view = view_of_program(journals, report, command);
    return has_run;
}
