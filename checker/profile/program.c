#include "checker/profile/profile.h"

#include "common/files.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIGNAL_STATUS = 128 };

static volatile sig_atomic_t child;

char **profile_environment(char **environment, const char *library, const char *folder)
{
    const char *others = g_environ_getenv(environment, "LD_PRELOAD");
    g_autofree char *preload = g_strjoin(" ", others ? others : "", library, NULL);
    /* AddressSanitizer otherwise refuses to start behind another library. */
    g_autofree char *options = g_strjoin(":", "verify_asan_link_order=0",
                                         g_environ_getenv(environment, "ASAN_OPTIONS"), NULL);
    environment = g_environ_setenv(environment, "LD_PRELOAD", preload, TRUE);
    environment = g_environ_setenv(environment, "ASAN_OPTIONS", options, TRUE);
    return g_environ_setenv(environment, RECORDING_VARIABLE, folder, TRUE);
}

/* LD_PRELOAD cannot hold a path with a space in it, so it names a link. */
static char **environment_for(const char *libexec, const char *folder, GError **error)
{
    g_autofree char *library = g_build_filename(libexec, PROFILER_LIBRARY, NULL);
    g_autofree char *link = g_build_filename(folder, "profiler.so", NULL);
    if (access(library, R_OK) != 0 || symlink(library, link) != 0) {
        g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(errno), "%s: %s. Run `make`.",
                    library, g_strerror(errno));
        return NULL;
    }
    return profile_environment(g_get_environ(), link, folder);
}

/* The terminal's own signals reach the program without our help. */
static void pass_on(int number, siginfo_t *sender, void *context G_GNUC_UNUSED)
{
    if (child && sender->si_code != SI_KERNEL)
        kill(child, number);
}

static int wait_for(GPid process)
{
    static const int passed[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP};
    const struct sigaction action = {.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO | SA_RESTART};
    child = process;
    for (size_t i = 0; i < G_N_ELEMENTS(passed); i++)
        sigaction(passed[i], &action, NULL);
    int status = 0;
    waitpid(process, &status, 0);
    child = 0;
    return status;
}

static Profile *run_in(const char *folder, const char *libexec, char **command, int *status,
                       GError **error)
{
    g_auto(GStrv) environment = environment_for(libexec, folder, error);
    const GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                              G_SPAWN_CHILD_INHERITS_STDIN | G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
    const int64_t start = recording_now();
    GPid process;
    if (!environment ||
        !g_spawn_async(NULL, command, environment, flags, NULL, NULL, &process, error))
        return NULL;
    const int ending = wait_for(process);
    const int64_t end = recording_now();
    *status = WIFSIGNALED(ending) ? SIGNAL_STATUS + WTERMSIG(ending) : WEXITSTATUS(ending);

    g_autofree char *title = g_strjoinv(" ", command);
    Profile *profile = profile_new(title);
    profile->start = start;
    profile->end = end;
    profile_gather(profile, folder);
    if (WIFSIGNALED(ending))
        profile_note(profile, "The program was ended by a signal: %s.",
                     strsignal(WTERMSIG(ending)));
    return profile;
}

Profile *profile_program(const char *libexec, char **command, int *status, GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("clbook-profile-XXXXXX", error);
    if (!folder)
        return NULL;
    Profile *profile = run_in(folder, libexec, command, status, error);
    remove_tree(folder);
    return profile;
}
