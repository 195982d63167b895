#include "grader/runner/runner.h"

#include "checker/api/sanitizer.h"
#include "checker/api/strict_driver.h"
#include "checker/source/frames.h"
#include "grader/runner/job/job.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

static const void *faulting_instruction(const ucontext_t *context)
{
#if defined(__x86_64__)
    return (const void *)context->uc_mcontext.gregs[REG_RIP];
#elif defined(__aarch64__)
    return (const void *)context->uc_mcontext.pc;
#else
    return NULL;
#endif
}

static const char *explain_signal(int number, const siginfo_t *info, Place at)
{
    if (number == SIGFPE)
        return "An integer was divided by zero.";
    if (number == SIGABRT)
        return "An assert failed, abort was called, or the C library found its heap damaged.";
    if (at.frames[PLACE_FRAMES - 1] && at.frames[1] == at.frames[PLACE_FRAMES - 1])
        return "A function calls itself without end, until the stack is used up.";
    if (number == SIGSEGV && info->si_code != SI_KERNEL && (uintptr_t)info->si_addr < 4096)
        return "It followed a NULL pointer.";
    return "It used an address that is not its own: through a pointer that was never set, an "
           "index far out of range, or an array too large for the stack.";
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    const int saved_errno = errno;
    if (number == DEADLINE_SIGNAL && deadline_extend()) {
        errno = saved_errno;
        return;
    }
    const Place at = place_of_fault(faulting_instruction(context));
    if (number == DEADLINE_SIGNAL) {
        reply.is_late = true;
        reply.late_at = at;
    } else {
        evidence_add(
            &reply.evidence, CERTAIN, number == SIGFPE ? KIND_DIVISION_BY_ZERO : KIND_CRASH, at,
            "the program crashed: %s\n%s", strsignal(number), explain_signal(number, info, at));
    }
    job_abort();
}

/* Called for every job, because PoCL's compiler takes these signals over when it starts. */
void crash_arm(double seconds)
{
    static char stack[1 << 20];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    const struct sigaction action = {.sa_sigaction = on_signal,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        sigaction(signals[i], &action, NULL);
    sigaction(DEADLINE_SIGNAL,
              &(struct sigaction){.sa_sigaction = on_signal,
                                  .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART},
              NULL);
    deadline_set(seconds);
}

void clbook_runner_memory_error(void)
{
    static const struct {
        const char *sign, *kind, *text;
    } errors[] = {
        {"buffer-", KIND_OUT_OF_BOUNDS,
         "outside an array\nCheck the index, and that the array's size was given in bytes. A "
         "string must end with a NUL."},
        {"use-after-free", KIND_CRASH, "memory that was freed\nFree it only after its last use."},
        {"use-after-", KIND_CRASH,
         "a local variable whose block has ended\nA pointer to it outlived it."},
        {"", KIND_CRASH, "memory that is not its own"},
    };
    const char *description = __asan_get_report_description();
    if (g_str_has_suffix(description, "-free") && !strstr(description, "after")) {
        evidence_add(&reply.evidence, CERTAIN, KIND_CRASH, place_here(),
                     "this frees memory that was freed already, or that malloc did not give");
    } else if (!strict_explain_access(__asan_get_report_address())) {
        size_t i = 0;
        while (!strstr(description, errors[i].sign))
            i++;
        const bool writes = __asan_get_report_access_type();
        Evidence *entry =
            evidence_add(&reply.evidence, CERTAIN, errors[i].kind, place_here(), "the host %s %s",
                         writes ? "writes" : "reads", errors[i].text);
        /* A string that a refused call never filled has no NUL, so reading runs off its end. */
        entry->is_symptom = !writes && i == 0;
    }
    job_abort();
}

/* The student's code is linked to these in place of exit and its kin. */
_Noreturn void __wrap_exit(int status);
_Noreturn void __wrap__exit(int status) __attribute__((alias("__wrap_exit")));
_Noreturn void __wrap__Exit(int status) __attribute__((alias("__wrap_exit")));
_Noreturn void __wrap_quick_exit(int status) __attribute__((alias("__wrap_exit")));

void __wrap_exit(int status)
{
    evidence_add(&reply.evidence, CERTAIN, KIND_EARLY_EXIT, place_here(),
                 "exit(%d) ends the whole program\nA function that others call should return its "
                 "error instead, after releasing what it made. The caller decides what comes next.",
                 status);
    job_abort();
}
