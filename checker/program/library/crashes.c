/* Records where a program crashes, or touches memory that the strict driver has forbidden. */
#include "checker/program/library/library.h"

#include "checker/api/crash.h"
#include "checker/api/sanitizer.h"

#include <errno.h>
#include <time.h>

enum { PATIENCE_SECONDS = 5, STACK_BYTES = 256 << 10 };

static struct sigaction earlier[NSIG];

/* A thread that is in a call has the lock already. */
static bool has_lock(void)
{
    return current_call || current_command;
}

static bool explain_access(const void *address, Place at)
{
    if (has_lock())
        return false;
    strict_lock();
    const bool is_explained = record_begin() && strict_explain_access(address, at);
    record_evidence();
    strict_unlock();
    return is_explained;
}

static void record_signal(const siginfo_t *signal, Place at)
{
    const Call *call = current_command ? current_command->object.made_by : current_call;
    if (status->running && backend.simulator && current_command) {
        record_trouble("the simulator crashed in the kernel %s", status->kernel);
        return;
    }
    EvidenceList seen = {0};
    if (status->running && !backend.simulator)
        evidence_add(&seen, CERTAIN, KIND_CRASH, call ? call->at : NO_PLACE,
                     "the program crashed while the device ran %s\nCheck it without --device, so "
                     "that the simulator watches the kernel.",
                     status->kernel);
    else if (call)
        evidence_add(
            &seen, CERTAIN, KIND_CRASH, call->at,
            "the program crashed in %s\nA pointer that it was given leads nowhere, or to "
            "fewer bytes than the call needs. Build with -fsanitize=address to learn more.",
            call->name);
    else
        crash_add_signal(&seen, signal, at, stack_is_recursing(at));
    record((Entry){.evidence = seen.items[0]});
}

/* Recording needs the heap, which may be damaged or locked. The program must end all the same. */
static void die_soon(int number)
{
    signal(number, SIG_DFL);
    timer_t timer;
    if (!timer_create(CLOCK_MONOTONIC,
                      &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = number},
                      &timer))
        timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_sec = PATIENCE_SECONDS}, NULL);
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    /* A handler that came after this one may hand the signal back. */
    static _Thread_local const siginfo_t *passed_on;
    const struct sigaction *next = &earlier[number];
    const int saved_errno = errno;
    if (number == SIGSEGV && info->si_code == SEGV_ACCERR &&
        explain_access(info->si_addr, place_of_fault(crash_instruction(context)))) {
        errno = saved_errno;
    } else if (next->sa_handler != SIG_DFL && next->sa_handler != SIG_IGN && passed_on != info) {
        passed_on = info;
        next->sa_sigaction(number, info, context);
        passed_on = NULL;
    } else {
        die_soon(number);
        if (record_is_ours()) {
            status->has_crashed = true;
            record_signal(info, has_lock() ? NO_PLACE : place_of_fault(crash_instruction(context)));
        }
        raise(number);
    }
}

static void catch_signal(int number)
{
    const struct sigaction action = {.sa_sigaction = on_signal,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    struct sigaction before;
    if (sigaction(number, &action, &before) == 0 && before.sa_sigaction != on_signal)
        earlier[number] = before;
}

static void on_memory_error(const char *report G_GNUC_UNUSED)
{
    const Place at = current_command ? current_command->object.made_by->at
                     : current_call  ? current_call->at
                                     : place_here();
    status->has_crashed = true;
    if (explain_access(__asan_get_report_address(), at))
        return;
    EvidenceList seen = {0};
    crash_add_memory_error(&seen, at);
    record((Entry){.evidence = seen.items[0]});
    evidence_clear(&seen);
}

void crashes_catch(void)
{
    if (__asan_set_error_report_callback) {
        __asan_set_error_report_callback(on_memory_error);
        catch_signal(SIGABRT);
        return;
    }
    static char stack[STACK_BYTES];
    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && present.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    for (const int *number = crash_signals; *number; number++)
        catch_signal(*number);
}

void crashes_catch_page_faults(void)
{
    catch_signal(SIGSEGV);
}
