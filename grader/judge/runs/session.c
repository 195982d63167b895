#include "grader/judge/runs/session.h"

#include "checker/evidence.h"
#include "common/files.h"
#include "common/kinds.h"
#include "grader/judge/runs/reply.h"
#include "grader/protocol/protocol.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

enum { START_SECONDS = 120, GRACE_SECONDS = 1, LONGEST_REPLY = 32 << 20, MOST_PRINTED = 4096 };

struct Session {
    Sandbox *sandbox;
    char **argv, **readable, **environment;
    Process *process;
    int socket, arrays;
    GString *received;
    bool is_greeted;
    unsigned warming;       /* jobs whose replies are still to come */
    bool warms_with_arrays; /* which must then be left as they are */
    char *trouble, *folder;
};

Session *session_new(Sandbox *sandbox, const char *const *argv, const char *const *readable,
                     const char *const *environment)
{
    Session *session = g_new0(Session, 1);
    *session = (Session){.sandbox = sandbox,
                         .argv = g_strdupv((char **)argv),
                         .readable = g_strdupv((char **)readable),
                         .environment = g_strdupv((char **)environment),
                         .arrays = memfd_create("arrays", MFD_CLOEXEC),
                         .received = g_string_new(NULL)};
    return session;
}

static void stop(Session *session)
{
    if (!session->process)
        return;
    g_clear_pointer(&session->process, process_free);
    close(session->socket);
    g_string_truncate(session->received, 0);
    session->is_greeted = false;
    session->warming = 0;
}

void session_free(Session *session)
{
    stop(session);
    close(session->arrays);
    g_strfreev(session->argv);
    g_strfreev(session->readable);
    g_strfreev(session->environment);
    g_string_free(session->received, TRUE);
    g_free(session->trouble);
    g_free(session->folder);
    g_free(session);
}

static bool start(Session *session)
{
    if (session->process)
        return true;
    g_autoptr(GError) error = NULL;
    /* The last runner may have filled its folder to the limit. */
    if (session->folder)
        remove_tree(session->folder);
    g_free(session->folder);
    const char *folder = session->folder = sandbox_new_folder(session->sandbox, &error);
    int ends[2];
    if (folder && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0) {
        const ProcessSpec spec = {.argv = (const char **)session->argv,
                                  .folder = folder,
                                  .readable = (const char **)session->readable,
                                  .environment = (const char **)session->environment,
                                  .fds = (int[]){ends[1], session->arrays},
                                  .fd_count = 2,
                                  .uses_device = true};
        session->process = process_start(session->sandbox, &spec, &error);
        close(ends[1]);
        session->socket = ends[0];
        if (session->process)
            return true;
        close(ends[0]);
    }
    g_free(session->trouble);
    session->trouble = g_strdup(error ? error->message : g_strerror(errno));
    return false;
}

/* A runner that has died is noticed when its reply does not come. */
static void send_job(const Session *session, const json_t *job)
{
    char *line = json_dumps(job, JSON_COMPACT);
    for (size_t sent = 0, size = strlen(line); sent < size;) {
        const ssize_t count = send(session->socket, line + sent, size - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            break;
        sent += MAX(count, 0);
    }
    free(line);
}

static json_t *abnormal(const char *kind, const char *text)
{
    json_t *evidence = json_array();
    evidence_add(evidence, CERTAIN, kind, NULL, "%s", text);
    return json_pack("{so sb sb}", "evidence", evidence, "abnormal", true, "last", true);
}

static json_t *reply_for_ending(const Session *session, ProcessEvent event)
{
    g_autofree char *text = NULL;
    switch (event) {
    case PROCESS_OUT_OF_TIME:
        return json_pack("{s{} sb}", "late", "last", true);
    case PROCESS_NOT_STARTED:
        return json_pack("{ss sb}", "trouble", "the runner did not start", "last", true);
    case PROCESS_TOO_MUCH_OUTPUT:
        return abnormal(KIND_RESOURCE_LIMIT, "the program printed without end, and was stopped");
    case PROCESS_TOO_MUCH_MEMORY:
        return abnormal(KIND_RESOURCE_LIMIT, "the program took too much memory, and was stopped");
    case PROCESS_TOO_MUCH_DISK:
        return abnormal(KIND_RESOURCE_LIMIT,
                        "the program wrote too much to files, and was stopped");
    case PROCESS_TOO_MANY_TASKS:
        return abnormal(KIND_RESOURCE_LIMIT,
                        "the program started too many processes or threads, and was stopped");
    case PROCESS_SIGNALLED:
        text =
            g_strdup_printf("the program crashed: %s", strsignal(process_signal(session->process)));
        return abnormal(KIND_CRASH, text);
    default:
        return abnormal(KIND_EARLY_EXIT, "the program ended before the function returned");
    }
}

static json_t *take_reply(Session *session, const char *line_end)
{
    const size_t length = line_end - session->received->str;
    g_autoptr(json_t) reply = json_loadb(session->received->str, length, 0, NULL);
    g_string_erase(session->received, 0, (gssize)length + 1);
    return json_is_object(reply) ? reply_sanitize(g_steal_pointer(&reply)) : NULL;
}

static json_t *receive(Session *session, double seconds)
{
    const gint64 deadline = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
    GString *received = session->received;
    int awaited = session->socket;
    const char *line_end;
    while (!(line_end = memchr(received->str, '\n', received->len)) &&
           received->len < LONGEST_REPLY) {
        const double left = (double)(deadline - g_get_monotonic_time()) / G_USEC_PER_SEC;
        const ProcessEvent event = process_wait(session->process, awaited, MAX(left, 0));
        if (event != PROCESS_READABLE)
            return reply_for_ending(session, event);
        char chunk[65536];
        const ssize_t count = read(session->socket, chunk, sizeof chunk);
        if (count > 0)
            g_string_append_len(received, chunk, count);
        else if (count == 0 || errno != EINTR)
            awaited = -1;
    }
    json_t *reply = line_end ? take_reply(session, line_end) : NULL;
    return reply ? reply : abnormal(KIND_CRASH, "the program wrote to a file that is the grader's");
}

static json_t *finish_reply(Session *session, json_t *reply)
{
    g_autoptr(GString) printed = process_take_output(session->process);
    /* The sanitizer's own report is in the evidence already, in better words. */
    g_string_truncate(printed, MIN(printed->len, MOST_PRINTED));
    char *report = strstr(printed->str, "=================================================");
    if (report && json_flag(reply, "last"))
        *report = '\0';
    /* It also remarks on a malloc that returns NULL, which is no fault. */
    g_autoptr(GRegex) remark = g_regex_new(
        "==\\d+==WARNING: AddressSanitizer failed to allocate .*\n", G_REGEX_RAW, 0, NULL);
    g_autofree char *text = g_regex_replace_literal(remark, printed->str, -1, 0, "", 0, NULL);
    json_object_set_new(reply, "printed", json_any_text(text));
    if (json_flag(reply, "last") || json_object_get(reply, "trouble"))
        stop(session);
    return reply;
}

/* Reads the replies that nobody is waiting for. Returns whether the runner is there and idle. */
static bool settle(Session *session)
{
    if (!start(session))
        return false;
    if (!session->is_greeted) {
        g_autoptr(json_t) greeting = finish_reply(session, receive(session, START_SECONDS));
        if (!session->process) {
            const char *why = json_text(greeting, "trouble");
            g_free(session->trouble);
            session->trouble = g_strdup_printf("%s\n%s", *why ? why : "the runner did not start",
                                               json_text(greeting, "printed"));
            return false;
        }
        session->is_greeted = true;
    }
    if (!session->warming)
        return true;
    session->warming--;
    json_decref(finish_reply(session, receive(session, WARMING_SECONDS + GRACE_SECONDS)));
    return settle(session);
}

void session_warm(Session *session, json_t *const *jobs, size_t count)
{
    /* The socket holds a few jobs while the runner is busy, so the judge need not wait here. */
    if (!start(session) || session->warming)
        return;
    for (size_t i = 0; i < count && jobs[i]; i++) {
        send_job(session, jobs[i]);
        session->warming++;
        session->warms_with_arrays = json_object_get(jobs[i], "values") != NULL;
    }
}

const char *session_folder(const Session *session)
{
    return session->folder;
}

int session_arrays(Session *session)
{
    if (session->warming && session->warms_with_arrays)
        settle(session);
    return ftruncate(session->arrays, 0) == 0 ? session->arrays : -1;
}

json_t *session_run(Session *session, const json_t *job)
{
    if (!settle(session))
        return json_pack("{so}", "trouble", json_any_text(g_strchomp(session->trouble)));
    const gint64 started = g_get_monotonic_time();
    send_job(session, job);
    json_t *reply = receive(session, MOST_STRETCH * json_decimal(job, "seconds") + GRACE_SECONDS);
    json_object_set_new(reply, "wall_seconds",
                        json_real((double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC));
    return finish_reply(session, reply);
}
