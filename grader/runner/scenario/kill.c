#include "grader/runner/scenario/scenario.h"

#include "grader/runner/job/job.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

static bool limits_files, kills_in_write, kills_at_rename;
static struct rlimit usual_limit;

static void die(int unused G_GNUC_UNUSED)
{
    kill_disarm();
    folder_leave();
    reply.was_killed = true;
    job_send_last_reply();
    raise(SIGKILL);
}

/* A limit on the size of files cuts a write short whichever function makes it, and the attempt to
 * write the rest raises SIGXFSZ. What is printed goes to a file too, so it must be dropped. */
static void limit_files(void (*at_limit)(int))
{
    job_silence(true);
    /* The signal comes only from within a write, so the handler may allocate. */
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = at_limit}, NULL);
    getrlimit(RLIMIT_FSIZE, &usual_limit);
    const struct rlimit limit = {job.scenario.cut_writes_at, usual_limit.rlim_max};
    if (setrlimit(RLIMIT_FSIZE, &limit) != 0)
        job_give_up("the runner could not limit the size of files");
    limits_files = true;
    kills_in_write = at_limit == die;
}

void kill_arm(FaultKind kind)
{
    if (kind == FAULT_KILL)
        die(0);
    else if (kind == FAULT_KILL_IN_WRITE)
        limit_files(die);
    else if (kind == FAULT_DISK_FULL)
        limit_files(SIG_IGN);
    else
        kills_at_rename = true;
}

void kill_disarm(void)
{
    if (limits_files) {
        setrlimit(RLIMIT_FSIZE, &usual_limit);
        signal(SIGXFSZ, SIG_DFL);
        job_silence(false);
    }
    limits_files = kills_in_write = kills_at_rename = false;
}

/* A caller of these two need not try to write the rest. */
static ssize_t die_if_cut(ssize_t written, size_t size)
{
    if (kills_in_write && written >= 0 && (size_t)written < size)
        die(0);
    return written;
}

WRAP(ssize_t, write, int file, const void *data, size_t size)
{
    return die_if_cut(write(file, data, size), size);
}

WRAP(ssize_t, pwrite, int file, const void *data, size_t size, off_t offset)
{
    return die_if_cut(pwrite(file, data, size, offset), size);
}

WRAP(int, renameat, int from_folder, const char *from, int to_folder, const char *to)
{
    if (kills_at_rename)
        die(0);
    return renameat(from_folder, from, to_folder, to);
}

WRAP(int, rename, const char *from, const char *to)
{
    return __wrap_renameat(AT_FDCWD, from, AT_FDCWD, to);
}
