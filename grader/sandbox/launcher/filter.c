/* The seccomp filter. A refused call fails with an error and never kills, since drivers try
 * things that they can do without. */
#include "grader/sandbox/launcher/launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <linux/sockios.h>
#include <sched.h>
#include <seccomp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

/* The kernel ignores the upper half of an int argument, so the filter must too. */
#define INT_IS(index, value) SCMP_CMP(index, SCMP_CMP_MASKED_EQ, 0xffffffffU, (unsigned)(value))
#define HAS_BITS(index, mask, value) SCMP_CMP(index, SCMP_CMP_MASKED_EQ, mask, value)
#define IS_NOT(index, value) SCMP_CMP(index, SCMP_CMP_NE, value, 0)

static const char ALWAYS_REFUSED[] =
    /* The network, and other programs' services. */
    "connect "
    /* Leaving the process group that the supervisor watches. */
    "setsid setpgid "
    /* What outlives a process, and could carry data to the next. */
    "shmget shmat shmctl semget semop semtimedop semctl msgget msgsnd msgrcv msgctl mq_open "
    "mq_unlink add_key request_key keyctl "
    /* Large parts of the kernel that no exercise needs. */
    "unshare setns mount umount2 pivot_root chroot open_tree move_mount fsopen fspick "
    "open_by_handle_at bpf perf_event_open userfaultfd fanotify_init syslog";

/* These hide their arguments from a filter, and libc has a fallback for each. */
static const char NOT_IMPLEMENTED[] = "clone3 openat2 io_uring_setup";

/* Calls from this number on have the same number everywhere, and old libseccomp lacks names. */
enum { FCHMODAT2 = 452, SETXATTRAT = 463, REMOVEXATTRAT = 466, FILE_SETATTR = 469 };

static scmp_filter_ctx filter;
static int failure;

static void note(int result)
{
    if (result < 0)
        failure = -result;
}

static void answer_all(const char *names, int error)
{
    char *list = strdup(names);
    for (char *rest = list, *name; (name = strsep(&rest, " "));) {
        const int call = seccomp_syscall_resolve_name(name);
        if (call >= 0)
            note(seccomp_rule_add(filter, SCMP_ACT_ERRNO(error), call, 0));
    }
    free(list);
}

static void refuse_if(int call, struct scmp_arg_cmp condition)
{
    note(seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), call, 1, condition));
}

static void filter_sockets(bool local_allowed)
{
    /* A datagram socket can send to any address without connecting. SOCK_RAW is one too. */
    const int makers[] = {SCMP_SYS(socketpair), SCMP_SYS(socket)};
    for (int i = 0; i < (local_allowed ? 2 : 1); i++) {
        refuse_if(makers[i], IS_NOT(0, AF_UNIX));
        refuse_if(makers[i], HAS_BITS(1, 0xe, SOCK_DGRAM));
    }
    if (!local_allowed)
        answer_all("socket bind", EPERM);
}

static void filter_metadata(void)
{
    /* Linkers stop if they cannot set a mode, so these do nothing and succeed. */
    answer_all("chmod fchmod fchmodat utime utimes futimesat utimensat", 0);
    answer_all("chown fchown lchown fchownat setxattr lsetxattr fsetxattr removexattr "
               "lremovexattr fremovexattr truncate",
               EPERM);
    const int newer[] = {FCHMODAT2, SETXATTRAT, REMOVEXATTRAT, FILE_SETATTR};
    for (size_t i = 0; i < sizeof newer / sizeof *newer; i++)
        note(seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), newer[i], 0));
    refuse_if(SCMP_SYS(ioctl), INT_IS(1, FS_IOC_SETFLAGS));
    refuse_if(SCMP_SYS(ioctl), INT_IS(1, FS_IOC_FSSETXATTR));
    /* Before its third version, Landlock lets a file be emptied by opening it not to write. */
    for (int mode = O_RDONLY; mode <= O_ACCMODE; mode += O_ACCMODE) {
        refuse_if(SCMP_SYS(open), HAS_BITS(1, O_ACCMODE | O_TRUNC, mode | O_TRUNC));
        refuse_if(SCMP_SYS(openat), HAS_BITS(2, O_ACCMODE | O_TRUNC, mode | O_TRUNC));
    }
}

static void filter_neighbours(void)
{
    answer_all("setpriority ioprio_set", EPERM);
    const int on_self_only[] = {SCMP_SYS(prlimit64), SCMP_SYS(sched_setaffinity),
                                SCMP_SYS(sched_setscheduler), SCMP_SYS(sched_setparam),
                                SCMP_SYS(sched_setattr)};
    for (size_t i = 0; i < sizeof on_self_only / sizeof *on_self_only; i++)
        refuse_if(on_self_only[i], IS_NOT(0, 0));
}

static void filter_signals(void)
{
    answer_all("tkill pidfd_send_signal rt_sigqueueinfo rt_tgsigqueueinfo", EPERM);
    refuse_if(SCMP_SYS(kill), IS_NOT(0, getpid()));
    refuse_if(SCMP_SYS(tgkill), IS_NOT(0, getpid()));
    refuse_if(SCMP_SYS(fcntl), INT_IS(1, F_SETOWN));
    refuse_if(SCMP_SYS(fcntl), INT_IS(1, F_SETOWN_EX));
    refuse_if(SCMP_SYS(ioctl), INT_IS(1, FIOSETOWN));
    refuse_if(SCMP_SYS(ioctl), INT_IS(1, SIOCSPGRP));
}

bool filter_system_calls(unsigned options)
{
    filter = seccomp_init(SCMP_ACT_ALLOW);
    if (!filter)
        return false;
    note(seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS)));
    answer_all(ALWAYS_REFUSED, EPERM);
    answer_all(NOT_IMPLEMENTED, ENOSYS);
    answer_all("fallocate", EOPNOTSUPP); /* it fills a disk faster than the supervisor looks */
    refuse_if(SCMP_SYS(clone), HAS_BITS(0, CLONE_NEWUSER, CLONE_NEWUSER));
    refuse_if(SCMP_SYS(ioctl), INT_IS(1, TIOCSTI));
    filter_sockets(options & FILTER_LOCAL_SOCKETS);
    if (options & FILTER_METADATA)
        filter_metadata();
    if (options & FILTER_NEIGHBOURS)
        filter_neighbours();
    if (options & FILTER_SIGNALS)
        filter_signals();
    if (!failure)
        note(seccomp_load(filter));
    errno = failure;
    return !failure;
}
