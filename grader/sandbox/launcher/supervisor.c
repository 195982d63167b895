/* The supervisor outlives the grader if it must: when its line to the grader closes, for whatever
 * reason, it kills what it watches. */
#include "grader/sandbox/launcher/launcher.h"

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
    int grader_fd, init_fd;
    pid_t command;
    pid_t program; /* also its process group; 0 until it has started */
    bool is_alone; /* it had no children when last counted */
    struct timespec time_used;
    unsigned idle_ticks;
} Supervisor;

static void leave_terminal(void)
{
    const int terminal = open("/dev/tty", O_RDONLY | O_NOCTTY | O_NONBLOCK);
    if (terminal >= 0) {
        ioctl(terminal, TIOCNOTTY);
        close(terminal);
    }
}

static bool start_command(Supervisor *supervisor, int fd_count, char **command)
{
    int line[2];
    const int on = 1;
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, line) != 0 ||
        setsockopt(line[0], SOL_SOCKET, SO_PASSCRED, &on, sizeof on) != 0)
        return false;
    supervisor->command = fork();
    if (supervisor->command == 0) {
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
    supervisor->init_fd = line[0];
    return supervisor->command > 0;
}

/* The kernel attaches the sender's process id, as seen from outside any namespace. */
static Message receive_from_init(Supervisor *supervisor)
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
    if (recvmsg(supervisor->init_fd, &packet, 0) != sizeof message)
        return (Message){supervisor->program ? MESSAGE_ENDED : MESSAGE_NOT_STARTED, SIGKILL};
    if (message.kind == MESSAGE_STARTED && CMSG_FIRSTHDR(&packet)) {
        struct ucred sender;
        memcpy(&sender, CMSG_DATA(&control.header), sizeof sender);
        supervisor->program = sender.pid;
        /* The program may run only once the supervisor knows whom to watch. */
        send_message(supervisor->init_fd, MESSAGE_STARTED, 0);
    }
    return message;
}

static bool has_run_since_last_tick(Supervisor *supervisor)
{
    const struct timespec before = supervisor->time_used;
    clockid_t clock;
    return clock_getcpuclockid(supervisor->program, &clock) != 0 ||
           clock_gettime(clock, &supervisor->time_used) != 0 ||
           before.tv_sec != supervisor->time_used.tv_sec ||
           before.tv_nsec != supervisor->time_used.tv_nsec;
}

static MessageKind check_limits(Supervisor *supervisor, unsigned tick)
{
    /* Runners mostly wait for their next job, and what does not run cannot grow. */
    const bool is_idle = !has_run_since_last_tick(supervisor) && supervisor->is_alone;
    supervisor->idle_ticks = is_idle ? supervisor->idle_ticks + 1 : 0;
    if (is_idle && supervisor->idle_ticks % LONGEST_REST != 1)
        return MESSAGE_STARTED;
    MessageKind passed = check_processes(supervisor->program, &supervisor->is_alone);
    if (passed == MESSAGE_STARTED)
        passed = check_output();
    if (passed == MESSAGE_STARTED && (is_idle || tick % TICKS_PER_DISK_CHECK == 0))
        passed = check_disk(supervisor->folder, supervisor->program);
    return passed;
}

static Message watch(Supervisor *supervisor)
{
    for (unsigned tick = 1;; tick++) {
        struct pollfd lines[] = {{supervisor->init_fd, POLLIN, 0},
                                 {supervisor->grader_fd, POLLIN, 0}};
        poll(lines, 2, TICK_MILLISECONDS);
        Message message = {MESSAGE_STARTED, 0};
        if (lines[0].revents)
            message = receive_from_init(supervisor);
        else if (lines[1].revents) /* the grader sends nothing, so it has hung up */
            message = (Message){MESSAGE_ENDED, SIGKILL};
        else if (supervisor->program)
            message.kind = check_limits(supervisor, tick);
        if (message.kind != MESSAGE_STARTED)
            return message;
    }
}

/* A quick program can pass a limit and end between two ticks. */
static Message with_last_checks(const Supervisor *supervisor, Message ending)
{
    MessageKind passed = check_output();
    if (passed == MESSAGE_STARTED)
        passed = check_disk(supervisor->folder, 0);
    if (passed == MESSAGE_STARTED && WIFSIGNALED(ending.status) &&
        WTERMSIG(ending.status) == SIGXFSZ)
        passed = MESSAGE_TOO_MUCH_DISK;
    if (passed != MESSAGE_STARTED)
        return (Message){passed, SIGKILL};
    make_files_runnable(supervisor->folder);
    return ending;
}

/* Orphans come to the supervisor. Without seccomp, some may have left the process group. */
static void reap_everything(void)
{
    sigset_t child_ended;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    const struct timespec timeout = {0, 100L * 1000 * 1000};
    for (pid_t ended; (ended = waitpid(-1, NULL, WNOHANG | __WALL)) >= 0;)
        if (ended == 0 && sigtimedwait(&child_ended, NULL, &timeout) < 0)
            kill_own_children();
}

static void supervise(Supervisor *supervisor)
{
    Message ending = watch(supervisor);
    if (supervisor->program)
        kill(-supervisor->program, SIGKILL);
    close(supervisor->init_fd);
    if (ending.kind == MESSAGE_ENDED)
        ending = with_last_checks(supervisor, ending);
    send_message(supervisor->grader_fd, ending.kind, ending.status);
    reap_everything();
}

int supervisor_main(int fd_count, char **arguments, char **command)
{
    Supervisor supervisor = {.folder = arguments[0], .grader_fd = fd_count + REPORT_FD_OFFSET};
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    leave_terminal();
    exempt_given_files(fd_count);
    char **entries = arguments + 1;
    if ((!*entries || acl_add_entries(entries)) && start_command(&supervisor, fd_count, command))
        supervise(&supervisor);
    else
        perror("The sandbox could not start");
    if (*entries)
        acl_remove_entries(entries);
    return 0;
}
