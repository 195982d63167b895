/* Plays a program with signal handlers of its own. The student's first search for a device really
 * starts PoCL, which does to those handlers whatever it does. With "starts_with_platforms" the
 * search for a platform starts it, as under a loader that sorts its platforms by their devices. */
#include "driver.h"

#include <signal.h>
#include <string.h>

cl_int first_device(cl_device_id *found);

enum { CLBOOK_LAST_SIGNAL = 31 };

static struct sigaction clbook_before[CLBOOK_LAST_SIGNAL + 1];
static sigset_t clbook_blocked_before;
static const void *clbook_starting_call;
static volatile sig_atomic_t clbook_arrivals;

static void clbook_count_arrival(int number, siginfo_t *info, void *context)
{
    (void)number, (void)info, (void)context;
    clbook_arrivals++;
}

static struct sigaction clbook_action(int number)
{
    struct sigaction now;
    sigaction(number, NULL, &now);
    return now;
}

static void clbook_set_handlers(void)
{
    struct sigaction own = {.sa_sigaction = clbook_count_arrival,
                            .sa_flags = SA_SIGINFO | SA_RESTART};
    sigaddset(&own.sa_mask, SIGUSR2);
    pthread_sigmask(SIG_BLOCK, NULL, &clbook_blocked_before);
    for (int number = 1; number <= CLBOOK_LAST_SIGNAL; number++) {
        if (clbook_integer("handled_signals") >> number & 1)
            sigaction(number, &own, NULL);
        if (clbook_integer("ignored_signals") >> number & 1)
            sigaction(number, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
        clbook_before[number] = clbook_action(number);
    }
}

static int clbook_has_other_handler(int number)
{
    return clbook_action(number).sa_handler != clbook_before[number].sa_handler;
}

static int clbook_has_other_settings(int number)
{
    const unsigned flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK | SA_NODEFER | SA_RESETHAND;
    const struct sigaction *before = &clbook_before[number], now = clbook_action(number);
    return before->sa_handler != SIG_DFL &&
           ((now.sa_flags ^ before->sa_flags) & flags ||
            sigismember(&now.sa_mask, SIGUSR2) != sigismember(&before->sa_mask, SIGUSR2));
}

static int clbook_is_newly_blocked(int number)
{
    sigset_t now;
    pthread_sigmask(SIG_BLOCK, NULL, &now);
    return sigismember(&now, number) > sigismember(&clbook_blocked_before, number);
}

/* SIGXCPU first, since the program is sure to have a handler for it. 0 if there is none. */
static int clbook_first_signal_that(int (*differs)(int number))
{
    if (differs(SIGXCPU))
        return SIGXCPU;
    for (int number = 1; number <= CLBOOK_LAST_SIGNAL; number++)
        if (differs(number))
            return number;
    return 0;
}

static void clbook_on_call(const char *name, const void *call)
{
    const int starts =
        strcmp(name, "clGetDeviceIDs") == 0 ||
        (strcmp(name, "clGetPlatformIDs") == 0 && clbook_integer("starts_with_platforms"));
    if (!starts || clbook_starting_call)
        return;
    clbook_starting_call = call;
    clbook_start_icd("libpocl.so.2");
    if (!clbook_first_signal_that(clbook_has_other_handler))
        clbook_unavailable("This exercise needs the simulator, and a PoCL that takes over signals "
                           "when it starts.");
}

static const char *clbook_advise_on(int taken)
{
    if (clbook_before[taken].sa_handler == SIG_IGN)
        return "The program was ignoring it, and that must be put back too. ";
    /* PoCL takes both of these, and SIGKILL lies between them. */
    if (!clbook_has_other_handler(SIGFPE) && clbook_has_other_handler(SIGSEGV))
        return "sigaction cannot set SIGKILL or SIGSTOP, so do not stop where it fails. ";
    if (taken == SIGXCPU && clbook_action(SIGXCPU).sa_handler != SIG_DFL && raise(SIGXCPU) == 0 &&
        !clbook_arrivals)
        return "The grader then raised it, and the program's own handler never ran. ";
    return "";
}

static void clbook_check_signals(void)
{
    const int taken = clbook_first_signal_that(clbook_has_other_handler);
    const int changed = taken ? taken : clbook_first_signal_that(clbook_has_other_settings);
    const int blocked = clbook_first_signal_that(clbook_is_newly_blocked);
    if (blocked)
        clbook_fail(clbook_starting_call, "lost-handler",
                    "signal %d (%s) is still blocked when the function returns\nIts handler can "
                    "then never run. Put back the set of blocked signals, after the handlers.",
                    blocked, strsignal(blocked));
    else if (changed)
        clbook_fail(
            clbook_starting_call, "lost-handler",
            "PoCL starts in this call, and afterwards signal %d (%s) has %s\n%s"
            "Save each signal's struct sigaction before the first OpenCL call, and put it back "
            "after the last, whether they succeed or not.",
            changed, strsignal(changed),
            taken ? "another handler" : "its handler back, but not its flags and mask",
            taken ? clbook_advise_on(taken) : "");
}

long clbook_drive(void)
{
    /* PoCL starts only once in a process. */
    clbook_last_job();
    clbook_set_handlers();
    clbook_observe((clbook_observers){.call = clbook_on_call});
    cl_device_id *found = clbook_pointer("found");
    const cl_int error = first_device(found);
    clbook_note("is_first", *found == clbook_device());
    if (clbook_starting_call)
        clbook_check_signals();
    return error;
}
