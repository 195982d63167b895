#include "checker/api/core/core.h"

#include "common/text.h"

#include <stdatomic.h>

typedef struct {
    void (*callback)(void *data);
    void *data;
} Deferred;

Driver driver;
static GMutex lock;
static GQueue deferred;
static atomic_uint running_callbacks;

/* The thread that held the lock, or ran a callback, is not in a child process. Waiting for it
 * before the fork would never end when it is the real compiler that forks. */
static void forget_threads(void)
{
    lock = (GMutex){0};
    running_callbacks = 0;
}

__attribute__((constructor)) static void prepare_for_children(void)
{
    pthread_atfork(NULL, NULL, forget_threads);
}

void strict_lock(void)
{
    g_mutex_lock(&lock);
}

void strict_unlock(void)
{
    GQueue due = deferred;
    g_queue_init(&deferred);
    running_callbacks += due.length;
    g_mutex_unlock(&lock);
    while (due.length) {
        g_autofree Deferred *next = g_queue_pop_head(&due);
        next->callback(next->data);
        g_free(next->data);
        running_callbacks--;
    }
}

void await_callbacks(void)
{
    while (running_callbacks)
        g_usleep(100);
}

void strict_defer(void (*callback)(void *data), void *data)
{
    g_queue_push_tail(&deferred, g_memdup2(&(Deferred){callback, data}, sizeof(Deferred)));
}

void strict_note_activity(void)
{
    driver.last_active = g_get_monotonic_time();
}

bool program_has_ended(void)
{
    return driver.is_finished && driver.config->is_whole_program;
}

void call_keep(const Call **slot, const Call *call)
{
    const Call *old = *slot;
    *slot = call ? g_rc_box_acquire((Call *)call) : NULL;
    if (old)
        g_rc_box_release((Call *)old);
}

cl_int call_refuse(Call *call, cl_int error, const char *format, ...)
{
    if (call->status != CL_SUCCESS)
        return call->status;
    call->status = error;
    if (error == driver.config->expected_error)
        return error;
    Evidence *entry = evidence_add_text(driver.config->evidence, SUSPECTED, KIND_API_MISUSE,
                                        call->at, FORMATTED(format));
    entry->call = g_strdup(call->name);
    entry->error = error;
    return error;
}

Evidence *call_report(const Call *call, Certainty certainty, const char *kind, const char *format,
                      ...)
{
    return evidence_add_text(driver.config->evidence, certainty, kind, call->at, FORMATTED(format));
}

void *call_result(const Call *call, void *result, cl_int *error)
{
    if (error)
        *error = call->status;
    return call->status == CL_SUCCESS ? result : NULL;
}
