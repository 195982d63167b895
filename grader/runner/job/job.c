#include "grader/runner/job/job.h"

#include "common/text.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

Job job;
Reply reply;
bool driver_is_calling;
static pid_t runner_pid;
static void (*complete_reply)(void);

void job_silence(bool silent)
{
    static int depth, shown = -1, nowhere;
    if (shown < 0) {
        shown = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
        nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    }
    fflush(stdout);
    depth += silent ? 1 : -1;
    dup2(depth ? nowhere : shown, STDOUT_FILENO);
    dup2(depth ? nowhere : shown, STDERR_FILENO);
}

bool job_receive(void)
{
    static FILE *requests;
    if (!requests)
        requests = fdopen(RUNNER_SOCKET, "r");
    runner_pid = getpid();
    schema_clear(&job_schema, &job);
    schema_clear(&reply_schema, &reply);
    g_autofree char *line = NULL;
    const ssize_t length = getline(&line, &(size_t){0}, requests);
    if (length <= 0)
        return false;
    if (!schema_parse(&job_schema, line, length, &job))
        job_give_up("the runner could not read its job");
    if (job.is_quiet)
        job_silence(true);
    return true;
}

void job_send_reply(void)
{
    /* A child that the student's code forked has no reply to give. */
    if (runner_pid && getpid() != runner_pid)
        _exit(EXIT_SUCCESS);
    fflush(stdout);
    if (job.is_quiet)
        job_silence(false);
    g_autofree char *line = schema_print(&reply_schema, &reply, false);
    /* With no judge to hear it, as under gdb, the end of the requests ends the runner. */
    dprintf(RUNNER_SOCKET, "%s", line);
}

void job_on_abort(void (*complete)(void))
{
    complete_reply = complete;
}

void job_send_last_reply(void)
{
    /* A crash within it comes back here. */
    void (*complete)(void) = complete_reply;
    complete_reply = NULL;
    if (complete)
        complete();
    reply.is_last = true;
    job_send_reply();
}

void job_abort(void)
{
    job_send_last_reply();
    _exit(EXIT_FAILURE);
}

void job_give_up(const char *format, ...)
{
    reply.trouble = FORMATTED(format);
    job_send_reply();
    _exit(EXIT_FAILURE);
}

const Value *job_value(const char *name)
{
    const Value *value = job_find_value(&job, name);
    if (!value)
        job_give_up("the suite's case has no value named %s", name);
    return value;
}

void job_load(const Value *array, void *memory)
{
    const ssize_t size = (ssize_t)array->bytes;
    if (pread(RUNNER_ARRAYS, memory, size, (off_t)array->offset) != size)
        job_give_up("the runner could not read its inputs");
}

void job_store(const Value *array, const void *memory)
{
    const ssize_t size = (ssize_t)array->bytes;
    if (pwrite(RUNNER_ARRAYS, memory, size, (off_t)array->offset) != size)
        job_give_up("the runner could not store its outputs");
}
