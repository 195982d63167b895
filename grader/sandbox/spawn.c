#include "grader/sandbox/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>

void set_system_error(GError **error, const char *what)
{
    const int number = errno;
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(number), "Could not %s: %s.", what,
                g_strerror(number));
}

static void arrange_fds(posix_spawn_file_actions_t *actions, const int *fds, int count)
{
    /* Go by way of unused numbers, so that no descriptor is replaced before it is copied. */
    int spare = count;
    for (int i = 0; i < count; i++)
        spare = MAX(spare, fds[i] + 1);
    for (int i = 0; i < count; i++) {
        if (fds[i] < 0)
            posix_spawn_file_actions_addopen(actions, spare + i, "/dev/null", O_RDWR, 0);
        else
            posix_spawn_file_actions_adddup2(actions, fds[i], spare + i);
    }
    for (int i = 0; i < count; i++) {
        posix_spawn_file_actions_adddup2(actions, spare + i, i);
        posix_spawn_file_actions_addclose(actions, spare + i);
    }
    g_autoptr(GDir) open_fds = g_dir_open("/proc/self/fd", 0, NULL);
    for (const char *name; open_fds && (name = g_dir_read_name(open_fds));)
        if (atoi(name) >= count)
            posix_spawn_file_actions_addclose(actions, atoi(name));
}

/* GLib would fork to set the process group, which is slow once the judge holds large inputs. */
GPid spawn_apart(char **argv, const int *fds, size_t fd_count, GError **error)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    arrange_fds(&actions, fds, (int)fd_count);
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    /* Anything more would be on show in /proc to the confined program. */
    g_auto(GStrv) environment = g_new0(char *, 1);
    const char *const needed[] = {"PATH", "LD_LIBRARY_PATH"};
    for (size_t i = 0; i < G_N_ELEMENTS(needed); i++)
        if (g_getenv(needed[i]))
            environment = g_environ_setenv(environment, needed[i], g_getenv(needed[i]), TRUE);

    pid_t child = 0;
    const int failure = posix_spawn(&child, argv[0], &actions, &attributes, argv, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (failure)
        set_error(error, "Could not start %s: %s.", argv[0], g_strerror(failure));
    return failure ? 0 : child;
}

void wait_for_child(GPid child)
{
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
}
