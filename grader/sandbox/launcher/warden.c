/* The warden outlives the grader if it must: when its line to the grader closes, for whatever
 * reason, it kills what it watches. */
#include "grader/sandbox/launcher/confine.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 25, TICKS_PER_DISK_CHECK = 4, LONGEST_REST = 40 };

typedef struct {
    const char *folder;
    int grader_fd, keeper_fd;
    pid_t command;
    pid_t program; /* also its process group; 0 until it has started */
    bool is_alone; /* it had no children when last counted */
    struct timespec time_used;
    unsigned idle_ticks;
} Warden;

static void leave_terminal(void)
{
    const int terminal = open("/dev/tty", O_RDONLY | O_NOCTTY | O_NONBLOCK);
    if (terminal >= 0) {
        ioctl(terminal, TIOCNOTTY);
        close(terminal);
    }
}

static bool start_command(Warden *warden, int fd_count, char **command)
{
    int line[2];
    const int on = 1;
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, line) != 0 ||
        setsockopt(line[0], SOL_SOCKET, SO_PASSCRED, &on, sizeof on) != 0)
        return false;
    warden->command = fork();
    if (warden->command == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(line[1], fd_count + REPORT_FD_OFFSET);
        close(fd_count + LIFELINE_FD_OFFSET);
        execv(command[0], command);
        perror(command[0]);
        _exit(127);
    }
    close(line[1]);
    for (int i = 0; i < fd_count; i++)
        close(3 + i);
    warden->keeper_fd = line[0];
    return warden->command > 0;
}

/* The kernel attaches the sender's process id, as seen from outside any namespace. */
static Message hear_keeper(Warden *warden)
{
    Message message;
    union {
        struct cmsghdr header;
        char space[CMSG_SPACE(sizeof(struct ucred))];
    } control;
    struct iovec part = {&message, sizeof message};
    struct msghdr packet = {.msg_iov = &part,
                            .msg_iovlen = 1,
                            .msg_control = &control,
                            .msg_controllen = sizeof control};
    if (recvmsg(warden->keeper_fd, &packet, 0) != sizeof message)
        return (Message){warden->program ? MESSAGE_ENDED : MESSAGE_NOT_STARTED, SIGKILL};
    if (message.kind == MESSAGE_STARTED && CMSG_FIRSTHDR(&packet)) {
        struct ucred sender;
        memcpy(&sender, CMSG_DATA(&control.header), sizeof sender);
        warden->program = sender.pid;
        /* The program may run only once the warden knows whom to watch. */
        send_message(warden->keeper_fd, MESSAGE_STARTED, 0);
    }
    return message;
}

static bool has_run_since_last_tick(Warden *warden)
{
    const struct timespec before = warden->time_used;
    clockid_t clock;
    return clock_getcpuclockid(warden->program, &clock) != 0 ||
           clock_gettime(clock, &warden->time_used) != 0 ||
           before.tv_sec != warden->time_used.tv_sec || before.tv_nsec != warden->time_used.tv_nsec;
}

static MessageKind check_limits(Warden *warden, unsigned tick)
{
    /* Runners mostly wait for their next job, and what does not run cannot grow. */
    const bool is_idle = !has_run_since_last_tick(warden) && warden->is_alone;
    warden->idle_ticks = is_idle ? warden->idle_ticks + 1 : 0;
    if (is_idle && warden->idle_ticks % LONGEST_REST != 1)
        return MESSAGE_STARTED;
    MessageKind passed = check_processes(warden->program, &warden->is_alone);
    if (passed == MESSAGE_STARTED)
        passed = check_output();
    if (passed == MESSAGE_STARTED && (is_idle || tick % TICKS_PER_DISK_CHECK == 0))
        passed = check_disk(warden->folder, warden->program);
    return passed;
}

static Message watch(Warden *warden)
{
    for (unsigned tick = 1;; tick++) {
        struct pollfd lines[] = {{warden->keeper_fd, POLLIN, 0}, {warden->grader_fd, POLLIN, 0}};
        poll(lines, 2, TICK_MILLISECONDS);
        Message message = {MESSAGE_STARTED, 0};
        if (lines[0].revents)
            message = hear_keeper(warden);
        else if (lines[1].revents) /* the grader sends nothing, so it has hung up */
            message = (Message){MESSAGE_ENDED, SIGKILL};
        else if (warden->program)
            message.kind = check_limits(warden, tick);
        if (message.kind != MESSAGE_STARTED)
            return message;
    }
}

/* A quick program can pass a limit and end between two ticks. */
static Message with_last_checks(const Warden *warden, Message ending)
{
    MessageKind passed = check_output();
    if (passed == MESSAGE_STARTED)
        passed = check_disk(warden->folder, 0);
    if (passed == MESSAGE_STARTED && WIFSIGNALED(ending.status) &&
        WTERMSIG(ending.status) == SIGXFSZ)
        passed = MESSAGE_TOO_MUCH_DISK;
    if (passed != MESSAGE_STARTED)
        return (Message){passed, SIGKILL};
    make_files_runnable(warden->folder);
    return ending;
}

/* Orphans come to the warden. Without seccomp, some may have left the process group. */
static void reap_everything(void)
{
    sigset_t child_ended;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    const struct timespec patience = {0, 100L * 1000 * 1000};
    for (pid_t ended; (ended = waitpid(-1, NULL, WNOHANG | __WALL)) >= 0;)
        if (ended == 0 && sigtimedwait(&child_ended, NULL, &patience) < 0)
            kill_own_children();
}

static void see_through(Warden *warden)
{
    Message ending = watch(warden);
    if (warden->program)
        kill(-warden->program, SIGKILL);
    close(warden->keeper_fd);
    if (ending.kind == MESSAGE_ENDED)
        ending = with_last_checks(warden, ending);
    send_message(warden->grader_fd, ending.kind, ending.status);
    reap_everything();
}

int warden_main(int fd_count, char **arguments, char **command)
{
    Warden warden = {.folder = arguments[0], .grader_fd = fd_count + REPORT_FD_OFFSET};
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    leave_terminal();
    exempt_given_files(fd_count);
    char **fences = arguments + 1;
    if ((!*fences || fences_raise(fences)) && start_command(&warden, fd_count, command))
        see_through(&warden);
    else
        perror("The sandbox could not start");
    if (*fences)
        fences_lower(fences);
    return 0;
}
