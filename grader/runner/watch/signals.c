/* Watches how a host deals with signals. */
#include "checker/source/frames.h"
#include "grader/runner/job/job.h"
#include "grader/runner/watch/watch.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>

static ssize_t report_printing(void *unused G_GNUC_UNUSED, const char *text G_GNUC_UNUSED,
                               size_t size)
{
    evidence_add(
        &reply.evidence, CERTAIN, KIND_UNDEFINED_BEHAVIOUR, place_here(),
        "the handler for SIGINT prints through stdio\nThe signal may come in the middle of "
        "another printf, or of malloc, whose data is then half changed. Only set a flag "
        "here, and print when the loop sees it.");
    return (ssize_t)size;
}

void signals_interrupt(void *unused G_GNUC_UNUSED)
{
    FILE *out = stdout, *errors = stderr;
    FILE *trap = fopencookie(NULL, "w", (cookie_io_functions_t){.write = report_printing});
    if (!trap)
        job_give_up("the runner could not make a stream");
    setbuf(trap, NULL);
    stdout = stderr = trap;
    raise(SIGINT);
    stdout = out;
    stderr = errors;
    fclose(trap);
}

static bool is_outside(const struct sigaction *action)
{
    return action && strict_usable_size((Range){(char *)action, sizeof *action}) < sizeof *action;
}

/* AddressSanitizer does not check this function's arguments. */
WRAP(int, sigaction, int number, const struct sigaction *action, struct sigaction *old)
{
    /* A signal's handler may call it, so the lock is not taken. */
    if (!is_outside(action) && !is_outside(old))
        return sigaction(number, action, old);
    evidence_add(&reply.evidence, CERTAIN, KIND_OUT_OF_BOUNDS, place_here(),
                 "for signal %d, sigaction is given a struct that lies outside your array\nAn "
                 "array that is indexed by a signal's number needs one more element than the "
                 "highest number.",
                 number);
    errno = EFAULT;
    return -1;
}
