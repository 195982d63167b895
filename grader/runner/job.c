#include "grader/runner/job.h"

#include "grader/protocol/protocol.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

Job job;
static pid_t runner_pid;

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

void job_begin(json_t *request)
{
    runner_pid = getpid();
    json_decref(job.request);
    json_decref(job.reply);
    job.request = request;
    job.evidence = json_array();
    job.reply = json_pack("{so}", "evidence", job.evidence);
    if (json_flag(request, "quiet"))
        job_silence(true);
}

void job_send_reply(void)
{
    /* A child that the student's code forked has no reply to give. */
    if (getpid() != runner_pid)
        _exit(EXIT_SUCCESS);
    fflush(stdout);
    if (json_flag(job.request, "quiet"))
        job_silence(false);
    char *line = json_dumps(job.reply, JSON_COMPACT);
    /* With no judge to hear it, as under gdb, the end of the requests ends the runner. */
    dprintf(RUNNER_SOCKET, "%s\n", line);
    free(line);
}

void job_give_up(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *trouble = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_object_set_new(job.reply, "trouble", json_any_text(trouble));
    job_send_reply();
    _exit(EXIT_FAILURE);
}

const json_t *job_value(const char *name)
{
    const json_t *value = json_object_get(json_object_get(job.request, "values"), name);
    if (!value)
        job_give_up("the suite's case has no value named %s", name);
    return value;
}

void job_load(const json_t *array, void *memory)
{
    const ssize_t size = json_whole(array, "bytes");
    if (pread(RUNNER_ARRAYS, memory, size, json_whole(array, "offset")) != size)
        job_give_up("the runner could not read its inputs");
}

void job_store(const json_t *array, const void *memory)
{
    const ssize_t size = json_whole(array, "bytes");
    if (pwrite(RUNNER_ARRAYS, memory, size, json_whole(array, "offset")) != size)
        job_give_up("the runner could not store its outputs");
}
