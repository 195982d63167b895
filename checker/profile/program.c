#include "checker/profile/profile.h"

#include "common/child.h"
#include "common/files.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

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

static Profile *run_in(const char *folder, const char *libexec, char **command, int *status,
                       GError **error)
{
    g_auto(GStrv) environment = environment_for(libexec, folder, error);
    const int64_t start = recording_now();
    Ending ending;
    if (!environment || !child_run(command, environment, NULL, NULL, &ending, error))
        return NULL;
    const int64_t end = recording_now();
    *status = ending.exit;

    g_autofree char *title = g_strjoinv(" ", command);
    Profile *profile = profile_new(title);
    profile->start = start;
    profile->end = end;
    profile_gather(profile, folder);
    if (ending.signal)
        profile_note(profile, "The program was ended by a signal: %s.", strsignal(ending.signal));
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
