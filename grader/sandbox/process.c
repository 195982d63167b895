/* The grader's end of a confined process. A supervisor (launcher/) does the watching. */
#include "grader/sandbox/internal.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define OUTPUT_KEPT MEGABYTE

struct Process {
    Sandbox *sandbox; /* NULL once the process has been stopped */
    GPid supervisor;
    int line;   /* to the supervisor, which kills the process when this closes */
    int output; /* a memory file and not a pipe, so that printing never blocks */
    off_t output_taken;
    bool ended;
    ProcessEvent ending;
    int status;
};

static int new_output_file(void)
{
    const int fd = memfd_create("output", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    fcntl(fd, F_SETFL, O_APPEND);
    fcntl(fd, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_SEAL);
    return fd;
}

Process *process_start(Sandbox *sandbox, const ProcessSpec *spec, GError **error)
{
    g_autoptr(GPtrArray) command = launch_command(sandbox, spec);
    g_autoptr(Process) process = g_new(Process, 1);
    *process = (Process){.sandbox = sandbox, .line = -1, .output = new_output_file()};
    g_ptr_array_add(sandbox->running, process);
    int line[2];
    if (process->output < 0 || socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, line) != 0) {
        set_system_error(error, "start a process");
        return NULL;
    }
    process->line = line[0];

    const size_t fd_count = spec->fd_count + LIFELINE_FD_OFFSET + 1;
    g_autofree int *fds = g_new(int, fd_count);
    fds[STDIN_FILENO] = -1;
    fds[STDOUT_FILENO] = fds[STDERR_FILENO] = process->output;
    for (size_t i = 0; i < spec->fd_count; i++)
        fds[PROCESS_FIRST_FD + i] = spec->fds[i];
    fds[spec->fd_count + REPORT_FD_OFFSET] = line[1];
    fds[spec->fd_count + LIFELINE_FD_OFFSET] = sandbox->lifeline;
    process->supervisor = spawn_apart((char **)command->pdata, fds, fd_count, error);
    close(line[1]);
    return process->supervisor ? g_steal_pointer(&process) : NULL;
}

static void receive_from_supervisor(Process *process)
{
    static const ProcessEvent events[] = {
        [MESSAGE_NOT_STARTED] = PROCESS_NOT_STARTED,
        [MESSAGE_ENDED] = PROCESS_EXITED,
        [MESSAGE_TOO_MUCH_OUTPUT] = PROCESS_TOO_MUCH_OUTPUT,
        [MESSAGE_TOO_MUCH_MEMORY] = PROCESS_TOO_MUCH_MEMORY,
        [MESSAGE_TOO_MUCH_DISK] = PROCESS_TOO_MUCH_DISK,
        [MESSAGE_TOO_MANY_TASKS] = PROCESS_TOO_MANY_TASKS,
    };
    Message message;
    if (recv(process->line, &message, sizeof message, 0) != sizeof message)
        message.kind = MESSAGE_NOT_STARTED;
    process->ended = true;
    process->status = message.kind == MESSAGE_ENDED ? message.status : SIGKILL;
    process->ending = events[message.kind];
    if (process->ending == PROCESS_EXITED && WIFSIGNALED(process->status))
        process->ending = PROCESS_SIGNALLED;
}

void sandbox_interrupt(Sandbox *sandbox)
{
    for (size_t i = 0; i < sandbox->running->len; i++)
        shutdown(((Process *)sandbox->running->pdata[i])->line, SHUT_RDWR);
}

void process_stop(Process *process)
{
    if (!process->sandbox)
        return;
    if (!process->ended) {
        process->ended = true;
        process->ending = PROCESS_SIGNALLED;
        process->status = SIGKILL;
    }
    /* Unlike close, this also works when a forked copy of the grader holds the line. */
    shutdown(process->line, SHUT_RDWR);
    close(process->line);
    process->line = -1;
    wait_for_child(process->supervisor);
    g_ptr_array_remove_fast(process->sandbox->running, process);
    process->sandbox = NULL;
}

ProcessEvent process_wait(Process *process, int fd, double seconds)
{
    const double deadline = (double)g_get_monotonic_time() + seconds * G_USEC_PER_SEC;
    for (;;) {
        const bool had_ended = process->ended;
        const double left = (deadline - (double)g_get_monotonic_time()) / 1000;
        struct pollfd lines[] = {{fd, POLLIN, 0}, {had_ended ? -1 : process->line, POLLIN, 0}};
        const int ready = poll(lines, 2, had_ended ? 0 : (int)CLAMP(left + 1, 0, G_MAXINT));
        if (ready > 0 && lines[0].revents)
            return PROCESS_READABLE;
        if (had_ended)
            return process->ending;
        if (ready > 0) {
            receive_from_supervisor(process);
        } else if (ready == 0) {
            process_stop(process);
            return process->ending = PROCESS_OUT_OF_TIME;
        }
    }
}

int process_exit_code(const Process *process)
{
    return WIFEXITED(process->status) ? WEXITSTATUS(process->status) : -1;
}

int process_signal(const Process *process)
{
    return WIFSIGNALED(process->status) ? WTERMSIG(process->status) : 0;
}

GString *process_take_output(Process *process)
{
    GString *text = g_string_new(NULL);
    struct stat output;
    if (fstat(process->output, &output) != 0)
        return text;
    g_string_set_size(text, CLAMP(output.st_size - process->output_taken, 0, OUTPUT_KEPT));
    const ssize_t length = pread(process->output, text->str, text->len, process->output_taken);
    process->output_taken = output.st_size;
    return g_string_truncate(text, MAX(length, 0));
}

void process_free(Process *process)
{
    if (!process)
        return;
    process_stop(process);
    close(process->output);
    g_free(process);
}
