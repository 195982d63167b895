/* Runs a program with the checker as its only OpenCL driver. */
#include "checker/program/report/report.h"

#include "common/files.h"
#include "common/text.h"

#include <stdio.h>
#include <unistd.h>

enum { FIRST_LIVE_SECONDS = 2, FIRST_LOGGED_SECONDS = 10 };

/* A folder of vendor files, with a slash at its end, is what both loaders understand. */
char **program_environment(const ProgramOptions *options, const char *folder, GError **error)
{
    g_autofree char *library = g_build_filename(options->libexec, "clbook-check.so", NULL);
    g_autofree char *line = g_strconcat(library, "\n", NULL);
    g_autofree char *vendors = g_build_filename(folder, "vendors/", NULL);
    g_autofree char *vendor = g_build_filename(vendors, "clbook.icd", NULL);
    g_autofree char *settings = g_build_filename(folder, SETTINGS_FILE, NULL);
    if (access(library, R_OK) != 0) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NOENT, "%s is missing. Run `make`.", library);
        return NULL;
    }
    if (!save_file(vendor, line, -1, error) ||
        !schema_save(&settings_schema, &options->settings, settings, error))
        return NULL;
    char **environment = g_get_environ();
    environment = g_environ_unsetenv(environment, "OCL_ICD_FILENAMES");
    environment = g_environ_unsetenv(environment, "OCL_ICD_DEFAULT_PLATFORM");
    environment = g_environ_setenv(environment, "OCL_ICD_PLATFORM_SORT", "none", TRUE);
    environment = g_environ_setenv(environment, "OCL_ICD_VENDORS", vendors, TRUE);
    return g_environ_setenv(environment, FOLDER_VARIABLE, folder, TRUE);
}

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
    return has_run;
}
