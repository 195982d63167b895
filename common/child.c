#include "common/child.h"

#include <errno.h>
#include <signal.h>
#include <sys/time.h>
#include <sys/wait.h>

enum { SIGNAL_STATUS = 128, TICK_US = 250000 };

static volatile sig_atomic_t child;

/* The terminal's own signals reach the program without our help. */
static void pass_on(int number, siginfo_t *sender, void *context G_GNUC_UNUSED)
{
    if (child && number != SIGALRM && sender->si_code != SI_KERNEL)
        kill(child, number);
}

bool child_run(char **command, char **environment, void (*tick)(void *data), void *data,
               Ending *ending, GError **error)
{
    static const int caught[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGALRM};
    const GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                              G_SPAWN_CHILD_INHERITS_STDIN | G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
    GPid process;
    if (!g_spawn_async(NULL, command, environment, flags, NULL, NULL, &process, error))
        return false;
    child = process;
    for (size_t i = 0; i < G_N_ELEMENTS(caught); i++)
        sigaction(caught[i], &(struct sigaction){.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO},
                  NULL);
    const struct timeval period = {.tv_usec = tick ? TICK_US : 0};
    setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR)
        if (tick)
            tick(data);
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    child = 0;
    ending->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    ending->exit = ending->signal ? SIGNAL_STATUS + ending->signal : WEXITSTATUS(status);
    return true;
}
