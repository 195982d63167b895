#include "checker/api/handlers.h"

#include "checker/api/hostmemory.h"

#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <string.h>

#define POCL "libpocl.so.2"

enum { LAST_SIGNAL = 31 };

static struct sigaction at_beginning[LAST_SIGNAL + 1];
static sigset_t blocked_at_beginning;
static const Call *starting_call;
static volatile sig_atomic_t arrivals;

static void count_arrival(int number G_GNUC_UNUSED, siginfo_t *info G_GNUC_UNUSED,
                          void *context G_GNUC_UNUSED)
{
    arrivals++;
}

void handlers_begin(void)
{
    const json_int_t handled = trace_setting("handled_signals", 0);
    struct sigaction own = {.sa_sigaction = count_arrival, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigaddset(&own.sa_mask, SIGUSR2);
    starting_call = NULL;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked_at_beginning);
    for (int number = 1; handled && number <= LAST_SIGNAL; number++) {
        if (handled >> number & 1)
            sigaction(number, &own, NULL);
        if (trace_setting("ignored_signals", 0) >> number & 1)
            sigaction(number, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
        sigaction(number, NULL, &at_beginning[number]);
    }
}

static bool has_other_handler(int number)
{
    struct sigaction now;
    return sigaction(number, NULL, &now) == 0 && now.sa_handler != at_beginning[number].sa_handler;
}

static bool has_other_settings(int number)
{
    const int flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK | SA_NODEFER | SA_RESETHAND;
    const struct sigaction *before = &at_beginning[number];
    struct sigaction now;
    return sigaction(number, NULL, &now) == 0 && before->sa_handler != SIG_DFL &&
           ((now.sa_flags ^ before->sa_flags) & flags ||
            sigismember(&now.sa_mask, SIGUSR2) != sigismember(&before->sa_mask, SIGUSR2));
}

static bool is_newly_blocked(int number)
{
    sigset_t now;
    pthread_sigmask(SIG_BLOCK, NULL, &now);
    return sigismember(&now, number) > sigismember(&blocked_at_beginning, number);
}

/* SIGXCPU first, since the program is sure to have a handler for it. 0 if there is none. */
static int first_signal_that(bool (*differs)(int number))
{
    if (differs(SIGXCPU))
        return SIGXCPU;
    for (int number = 1; number <= LAST_SIGNAL; number++)
        if (differs(number))
            return number;
    return 0;
}

static void start_pocl(void)
{
    void *library = dlopen(POCL, RTLD_NOW);
    void *(*find)(const char *) = library ? dlsym(library, "clGetExtensionFunctionAddress") : NULL;
    __typeof__(clGetPlatformIDs) *list = find ? find("clIcdGetPlatformIDsKHR") : NULL;
    cl_platform_id platform;
    if (list && list(1, &platform, NULL) == CL_SUCCESS)
        (*(cl_icd_dispatch **)platform)
            ->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, &(cl_uint){0});
}

void handlers_start_driver(const Call *call)
{
    if (!trace_setting("handled_signals", 0) || starting_call)
        return;
    starting_call = call;
    start_pocl();
    if (!first_signal_that(has_other_handler))
        json_object_set_new(job.reply, "unavailable",
                            json_string("This exercise needs the simulator, and a PoCL that takes "
                                        "over signals when it starts."));
}

static const char *advise_on(int taken)
{
    if (at_beginning[taken].sa_handler == SIG_IGN)
        return "The program was ignoring it, and that must be put back too. ";
    /* PoCL takes both of these, and SIGKILL lies between them. */
    if (!has_other_handler(SIGFPE) && has_other_handler(SIGSEGV))
        return "sigaction cannot set SIGKILL or SIGSTOP, so do not stop where it fails. ";
    struct sigaction now;
    sigaction(SIGXCPU, NULL, &now);
    if (taken == SIGXCPU && now.sa_handler != SIG_DFL && raise(SIGXCPU) == 0 && !arrivals)
        return "The grader then raised it, and the program's own handler never ran. ";
    return "";
}

void handlers_end(void)
{
    if (!trace_setting("handled_signals", 0))
        return;
    /* PoCL starts only once in a process. */
    json_object_set_new(job.reply, "last", json_true());
    const int taken = first_signal_that(has_other_handler);
    const int altered = first_signal_that(has_other_settings);
    const int blocked = first_signal_that(is_newly_blocked);
    if (starting_call && blocked)
        call_report(starting_call, CERTAIN, KIND_LOST_HANDLER,
                    "signal %d (%s) is still blocked when the function returns\nIts handler can "
                    "then never run. Put back the set of blocked signals, after the handlers.",
                    blocked, strsignal(blocked));
    if (!starting_call || blocked || !(taken || altered))
        return;
    call_report(starting_call, CERTAIN, KIND_LOST_HANDLER,
                "PoCL starts in this call, and afterwards signal %d (%s) has %s\n%s"
                "Save each signal's struct sigaction before the first OpenCL call, and put it back "
                "after the last, whether they succeed or not.",
                taken ? taken : altered, strsignal(taken ? taken : altered),
                taken ? "another handler" : "its handler back, but not its flags and mask",
                taken ? advise_on(taken) : "");
}

static bool is_outside(const struct sigaction *action)
{
    return action && host_usable_size((Range){(char *)action, sizeof *action}) < sizeof *action;
}

/* AddressSanitizer does not check this function's arguments. */
TRACED(int, sigaction, int number, const struct sigaction *action, struct sigaction *old)
{
    /* A signal's handler may call it, so the trace's lock is not taken. */
    if (!is_outside(action) && !is_outside(old))
        return sigaction(number, action, old);
    evidence_add(job.evidence, CERTAIN, KIND_OUT_OF_BOUNDS, place_here(),
                 "for signal %d, sigaction is given a struct that lies outside your array\nAn "
                 "array that is indexed by a signal's number needs one more element than the "
                 "highest number.",
                 number);
    errno = EFAULT;
    return -1;
}
