#include "common/device/probe.h"

#include "common/portable.h"
#include "grader/course/places.h"

#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* A sleeping GPU takes some seconds to wake; a first build on a busy machine takes longer. */
enum { LIST_SECONDS = 15, RUN_SECONDS = 60, POLL_MICROSECONDS = 500, OUTPUT_BYTES = 300 };

struct Probe {
    GPid pid;
    int answer;
    int output;
    double seconds;
    gint64 deadline;
    GError *error;
};

char *probe_path(void)
{
    return g_build_filename(places()->libexec, "probe", NULL);
}

static double time_limit(const char *question)
{
    const char *chosen = g_getenv("CLBOOK_PROBE_SECONDS");
    const double seconds = chosen ? g_ascii_strtod(chosen, NULL) : 0;
    return seconds > 0 ? seconds : g_str_equal(question, "run") ? RUN_SECONDS : LIST_SECONDS;
}

static char **environment_with(const json_t *settings)
{
    char **environment = g_get_environ();
    for (size_t i = 0; i < json_array_size(settings); i++) {
        g_auto(GStrv) parts = g_strsplit(json_string_value(json_array_get(settings, i)), "=", 2);
        environment = parts[1] ? g_environ_setenv(environment, parts[0], parts[1], TRUE)
                               : g_environ_unsetenv(environment, parts[0]);
    }
    return environment;
}

Probe *probe_start(const json_t *settings, const char *const *question)
{
    Probe *probe = g_new0(Probe, 1);
    probe->answer = memfd_create("answer", MFD_CLOEXEC);
    probe->output = memfd_create("output", MFD_CLOEXEC);
    probe->seconds = time_limit(question[0]);
    probe->deadline = g_get_monotonic_time() + probe->seconds * G_USEC_PER_SEC;

    g_autofree char *program = probe_path();
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    g_ptr_array_add(argv, program);
    do
        g_ptr_array_add(argv, (char *)*question);
    while (*question++);
    g_auto(GStrv) environment = environment_with(settings);
    g_spawn_async_with_fds(NULL, (char **)argv->pdata, environment, G_SPAWN_DO_NOT_REAP_CHILD, NULL,
                           NULL, &probe->pid, -1, probe->answer, probe->output, &probe->error);
    return probe;
}

static bool ends_by(GPid pid, gint64 deadline, int *status)
{
    while (waitpid(pid, status, WNOHANG) == 0) {
        if (g_get_monotonic_time() > deadline)
            return false;
        g_usleep(POLL_MICROSECONDS);
    }
    return true;
}

static json_t *no_answer(const char *ending, json_t *failure)
{
    return json_pack("{ss so}", "ending", ending, "failure", failure);
}

static json_t *await_answer(const Probe *probe)
{
    if (probe->error)
        return no_answer("died", json_string(probe->error->message));
    int status = 0;
    if (!ends_by(probe->pid, probe->deadline, &status)) {
        /* A process stuck inside a kernel module outlives SIGKILL, so this wait is bounded too. */
        kill(probe->pid, SIGKILL);
        ends_by(probe->pid, g_get_monotonic_time() + G_USEC_PER_SEC, &status);
        return no_answer("hung", json_sprintf("it gave no answer in %g s", probe->seconds));
    }
    if (WIFSIGNALED(status))
        return no_answer("died", json_sprintf("it crashed (%s)", g_strsignal(WTERMSIG(status))));
    lseek(probe->answer, 0, SEEK_SET);
    json_t *answer = json_loadfd(probe->answer, 0, NULL);
    if (answer)
        return answer;
    return no_answer("died", json_sprintf("it exited with status %d", WEXITSTATUS(status)));
}

static json_t *last_line(int fd)
{
    char tail[OUTPUT_BYTES + 1] = "";
    const off_t size = lseek(fd, 0, SEEK_END);
    if (pread(fd, tail, OUTPUT_BYTES, MAX(size - OUTPUT_BYTES, 0)) <= 0)
        return NULL;
    char *newline = strrchr(g_strchomp(tail), '\n');
    g_autofree char *line = g_strescape(newline ? newline + 1 : tail, "\"\\");
    return json_string(line);
}

json_t *probe_finish(Probe *probe)
{
    json_t *answer = await_answer(probe);
    if (answer_text(answer, "failure"))
        json_object_set_new(answer, "output", last_line(probe->output));
    close(probe->answer);
    close(probe->output);
    g_clear_error(&probe->error);
    g_free(probe);
    return answer;
}

json_t *probe_settings(const json_t *settings, const char *more)
{
    json_t *all = json_pack("[s*]", more);
    json_array_extend(all, (json_t *)settings);
    return all;
}

Probe *probe_start_kernel(const json_t *device, const json_t *settings)
{
    g_autofree char *twin =
        g_strdup_printf("%d", (int)json_integer_value(json_object_get(device, "twin")));
    return probe_start(settings, (const char *const[]){"run", answer_text(device, "platform"),
                                                       answer_text(device, "name"), twin, NULL});
}

char *probe_shortcoming(const json_t *answer)
{
    const json_int_t limit = json_integer_value(json_object_get(answer, "group_limit"));
    if (limit >= PORTABLE_GROUP_SIZE)
        return NULL;
    return g_strdup_printf("allows groups of only %d work-items, and the course needs %d",
                           (int)limit, PORTABLE_GROUP_SIZE);
}
