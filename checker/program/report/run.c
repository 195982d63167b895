/* Runs a program with the checker as its only OpenCL driver. */
#include "checker/program/report/report.h"

#include "common/files.h"
#include "common/text.h"

#include <stdio.h>
#include <unistd.h>

enum { QUIET_US = 2 * G_USEC_PER_SEC };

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
    bool is_shown;
} Progress;

/* The cursor stays at the line's start, so that the program's own output replaces it. */
static void show_progress(void *data)
{
    Progress *progress = data;
    const int64_t now = g_get_monotonic_time();
    if (now - progress->start < QUIET_US)
        return;
    g_auto(Journals) journals = journals_read(progress->folder, false);
    const Status *running = NULL;
    long launches = 0;
    LIST_EACH (journal, journals) {
        launches += journal->status.launches;
        running = journal->status.running ? &journal->status : running;
    }
    if (running) {
        g_autofree char *name = text_printable(running->kernel);
        fprintf(stderr, "\033[K\033[2mclbook: launch %ld, %.32s, %.0f s\033[0m\r", launches, name,
                (now - progress->start) * 1e-6);
    } else if (progress->is_shown) {
        fputs("\033[K", stderr);
    }
    progress->is_shown = running;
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
    g_auto(GStrv) environment = program_environment(options, folder, error);
    const bool is_watched = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    Progress progress = {folder, g_get_monotonic_time(), false};
    Ending ending;
    const bool has_run =
        environment && child_run(command, environment, is_watched ? show_progress : NULL, &progress,
                                 &ending, error);
    if (progress.is_shown)
        fputs("\033[K", stderr);
    g_auto(Journals) journals = journals_read(folder, true);
    remove_tree(folder);
    if (has_run)
        *report = report_from(journals, ending, suppressions, options);
    return has_run;
}
