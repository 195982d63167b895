#include "common/device/probe.h"

#include "common/portable.h"

#include <signal.h>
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
    char *only_driver[3]; /* the settings that load one driver alone, ending with NULL */
};

char *probe_path(const DevicePaths *paths)
{
    return g_build_filename(paths->libexec, "probe", NULL);
}

static double time_limit(const char *question)
{
    const char *chosen = g_getenv("CLBOOK_PROBE_SECONDS");
    const double seconds = chosen ? g_ascii_strtod(chosen, NULL) : 0;
    return seconds > 0 ? seconds : g_str_equal(question, "run") ? RUN_SECONDS : LIST_SECONDS;
}

static GStrv with_setting(GStrv environment, const char *setting)
{
    if (!setting)
        return environment;
    g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
    return parts[1] ? g_environ_setenv(environment, parts[0], parts[1], TRUE)
                    : g_environ_unsetenv(environment, parts[0]);
}

/* argv[0] is filled in here. */
static Probe *start(Probe *probe, const DevicePaths *paths, GStrv environment, const char **argv)
{
    probe->answer = memfd_create("answer", MFD_CLOEXEC);
    probe->output = memfd_create("output", MFD_CLOEXEC);
    probe->seconds = time_limit(argv[1]);
    probe->deadline = g_get_monotonic_time() + probe->seconds * G_USEC_PER_SEC;
    g_autofree char *program = probe_path(paths);
    argv[0] = program;
    g_spawn_async_with_fds(NULL, (char **)argv, environment, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                           &probe->pid, -1, probe->answer, probe->output, &probe->error);
    return probe;
}

ProbeAnswer probe_ask(const DevicePaths *paths, const char *question, const char *about)
{
    return probe_finish(
        start(g_new0(Probe, 1), paths, NULL, (const char *[]){"", question, about, NULL}));
}

Probe *probe_start_listing(const DevicePaths *paths, const char *library, const char *setting)
{
    Probe *probe = g_new0(Probe, 1);
    /* ocl-icd obeys only the first. Khronos's loader obeys the second, and finds no folder at the
     * first. */
    if (library) {
        probe->only_driver[0] = g_strconcat("OCL_ICD_VENDORS=", library, NULL);
        probe->only_driver[1] = g_strconcat("OCL_ICD_FILENAMES=", library, NULL);
    }
    /* PoCL lists no device unless its cache folder exists. The grader brings a cache of its own, so
     * the state of the user's is moot, and a listing writes nothing. */
    g_auto(GStrv) environment =
        with_setting(with_setting(g_get_environ(), "POCL_CACHE_DIR=/proc"), setting);
    for (char **needed = probe->only_driver; *needed; needed++)
        environment = with_setting(environment, *needed);
    return start(probe, paths, environment, (const char *[]){"", "list", NULL});
}

Probe *probe_start_kernel(const DevicePaths *paths, const Device *device, const char *setting)
{
    g_auto(GStrv) environment = with_setting(g_get_environ(), setting);
    LIST_EACH (needed, device->environment)
        environment = with_setting(environment, *needed);
    g_autofree char *twin = g_strdup_printf("%u", device->info.twin);
    const char *argv[] = {"", "run", device->info.platform, device->info.name, twin, NULL};
    return start(g_new0(Probe, 1), paths, environment, argv);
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

static ProbeAnswer died(char *failure)
{
    return (ProbeAnswer){.ending = PROBE_DIED, .failure = failure};
}

static ProbeAnswer await_answer(const Probe *probe)
{
    if (probe->error)
        return died(g_strdup(probe->error->message));
    int status = 0;
    if (!ends_by(probe->pid, probe->deadline, &status)) {
        /* A process stuck inside a kernel module outlives SIGKILL, so this wait is bounded too. */
        kill(probe->pid, SIGKILL);
        ends_by(probe->pid, g_get_monotonic_time() + G_USEC_PER_SEC, &status);
        return (ProbeAnswer){.ending = PROBE_HUNG,
                             .failure =
                                 g_strdup_printf("it gave no answer in %g s", probe->seconds)};
    }
    if (WIFSIGNALED(status))
        return died(g_strdup_printf("it crashed (%s)", g_strsignal(WTERMSIG(status))));
    lseek(probe->answer, 0, SEEK_SET);
    g_autoptr(json_t) json = json_loadfd(probe->answer, 0, NULL);
    ProbeAnswer answer;
    if (schema_decode(&probe_answer_schema, json, &answer))
        return answer;
    probe_answer_clear(&answer);
    return died(g_strdup_printf("it exited with status %d", WEXITSTATUS(status)));
}

static char *last_line(int fd)
{
    char tail[OUTPUT_BYTES + 1] = "";
    const off_t size = lseek(fd, 0, SEEK_END);
    if (pread(fd, tail, OUTPUT_BYTES, MAX(size - OUTPUT_BYTES, 0)) <= 0)
        return NULL;
    char *newline = strrchr(g_strchomp(tail), '\n');
    return g_strescape(newline ? newline + 1 : tail, "\"\\");
}

ProbeAnswer probe_finish(Probe *probe)
{
    ProbeAnswer answer = await_answer(probe);
    if (answer.failure)
        answer.output = last_line(probe->output);
    LIST_EACH (device, answer.devices)
        for (char **needed = probe->only_driver; *needed; needed++)
            list_add(device->environment, g_strdup(*needed));
    close(probe->answer);
    close(probe->output);
    g_clear_error(&probe->error);
    g_free(probe->only_driver[0]);
    g_free(probe->only_driver[1]);
    g_free(probe);
    return answer;
}

char *probe_shortcoming(const ProbeAnswer *answer)
{
    if (answer->group_limit >= PORTABLE_GROUP_SIZE)
        return NULL;
    return g_strdup_printf("allows groups of only %zu work-items, and the course needs %d",
                           answer->group_limit, PORTABLE_GROUP_SIZE);
}
