/* The init process is the program's parent, so it sees the true wait status, which bubblewrap would
 * fold into an exit code. Under bubblewrap it is process 1, and its exit ends all the others. */
#include "grader/sandbox/launcher/launcher.h"

#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LANDLOCK_WITH_SIGNAL_SCOPE = 6, MOST_GROUPS = 256, OPEN_FILE_LIMIT = 1024 };

static int report_fd;

static void require(bool done, const char *what)
{
    if (done)
        return;
    fprintf(stderr, "The sandbox could not %s: %m\n", what);
    send_message(report_fd, MESSAGE_NOT_STARTED, 0);
    _exit(127);
}

static void lower_limit(int resource, rlim_t value)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && value < limit.rlim_max)
        setrlimit(resource, &(struct rlimit){value, value});
}

static long tasks_on_machine(void)
{
    char line[128] = "";
    FILE *load = fopen("/proc/loadavg", "re");
    const char *slash = load && fgets(line, sizeof line, load) ? strchr(line, '/') : NULL;
    if (load)
        fclose(load);
    return slash ? strtol(slash + 1, NULL, 10) : 0;
}

/* These only hold the line between two of the supervisor's checks. */
static void set_limits(void)
{
    lower_limit(RLIMIT_CORE, 1); /* unlike 0, 1 also stops a dump that is piped to a service */
    lower_limit(RLIMIT_FSIZE, DISK_LIMIT + MEGABYTE);
    lower_limit(RLIMIT_NOFILE, OPEN_FILE_LIMIT);
    const long tasks = tasks_on_machine();
    if (tasks > 0)
        lower_limit(RLIMIT_NPROC, tasks + 16 * thread_limit());
    FILE *score = fopen("/proc/self/oom_score_adj", "we");
    if (score) {
        fputs("1000", score);
        fclose(score);
    }
}

static void drop_capabilities(void)
{
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};
    require(syscall(SYS_capset, &header, none) == 0, "drop its privileges");
}

static void become_user(char **settings)
{
    gid_t groups[MOST_GROUPS];
    size_t group_count = 0;
    uid_t user = 0;
    for (char **setting = settings; *setting; setting++) {
        if (**setting == SETTING_USER)
            user = strtoul(*setting + 1, NULL, 10);
        if (**setting == SETTING_GROUP && group_count < MOST_GROUPS)
            groups[group_count++] = strtoul(*setting + 1, NULL, 10);
    }
    require(user != 0 && setgroups(group_count, groups) == 0 && getgid() != 0 && setuid(user) == 0,
            "change to a separate user");
}

static void confine(const char *kind, bool uses_device, char **settings)
{
    unsigned options = uses_device ? FILTER_LOCAL_SOCKETS : 0;
    if (strcmp(kind, "limits") == 0) {
        filter_system_calls(options); /* welcome where it works, but not promised */
        return;
    }
    require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "give up new privileges");
    if (strcmp(kind, "landlock") == 0) {
        const int version = landlock_confine(settings);
        require(version > 0, "use Landlock");
        options |= FILTER_METADATA | FILTER_NEIGHBOURS;
        options |= version < LANDLOCK_WITH_SIGNAL_SCOPE ? FILTER_SIGNALS : 0;
    }
    if (strcmp(kind, "user") == 0)
        become_user(settings);
    drop_capabilities();
    require(filter_system_calls(options), "use seccomp");
}

static void run_program(const char *kind, bool uses_device, char **settings, char **program)
{
    require(setpgid(0, 0) == 0, "make a process group");
    prctl(PR_SET_DUMPABLE, 1);
    set_limits();
    umask(022);
    clearenv();
    for (char **setting = settings; *setting; setting++)
        if (**setting == SETTING_VARIABLE)
            putenv(*setting + 1);
    const char *home = getenv("HOME");
    require(home && chdir(home) == 0, "enter its folder");
    confine(kind, uses_device, settings);
    prctl(PR_SET_PDEATHSIG, SIGKILL);

    Message go_ahead;
    send_message(report_fd, MESSAGE_STARTED, 0);
    require(read(report_fd, &go_ahead, sizeof go_ahead) > 0, "reach its supervisor");
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    execvp(program[0], program);
    require(false, "run the program");
}

int sandbox_init_main(int fd_count, char **arguments, char **command)
{
    report_fd = fd_count + REPORT_FD_OFFSET;
    fcntl(report_fd, F_SETFD, FD_CLOEXEC);
    /* Or the program could write its own report through /proc/1/fd. */
    prctl(PR_SET_DUMPABLE, 0);
    const pid_t child = fork();
    require(child >= 0, "start a process");
    if (child == 0)
        run_program(arguments[0], atoi(arguments[1]), arguments + 2, command);
    for (int i = 0; i < fd_count; i++)
        close(3 + i);
    int status = 0;
    for (pid_t ended = 0; ended != child && ended >= 0;)
        ended = waitpid(-1, &status, __WALL);
    /* A program that asks its parent to trace it stops, and would never go on. */
    send_message(report_fd, MESSAGE_ENDED, WIFSTOPPED(status) ? WSTOPSIG(status) : status);
    return 0;
}
