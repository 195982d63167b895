#include "checker/api/call.h"

#include "checker/api/hostmemory.h"
#include "checker/api/schedule.h"
#include "checker/api/stack.h"
#include "checker/api/trace.h"

#include <stdatomic.h>
#include <string.h>

enum { MOST_REPORTED_CALLS = 20000 };

typedef struct {
    void (*callback)(void *data);
    void *data;
} Deferred;

static GMutex lock;
static GQueue deferred;
static atomic_uint running_callbacks;
static GPtrArray *calls;
static json_int_t student_calls;
static int64_t last_call_time;
static bool own_calls, have_failed, cannot_wait;

void trace_lock(void)
{
    g_mutex_lock(&lock);
}

void trace_unlock(void)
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

void trace_await_callbacks(void)
{
    while (running_callbacks)
        g_usleep(100);
}

void trace_defer(void (*callback)(void *data), void *data)
{
    g_queue_push_tail(&deferred, g_memdup2(&(Deferred){callback, data}, sizeof(Deferred)));
}

json_int_t trace_setting(const char *name, json_int_t otherwise)
{
    const json_t *setting = json_object_get(json_object_get(job.request, "settings"), name);
    return setting ? json_integer_value(setting) : otherwise;
}

void trace_set_own_calls(bool on)
{
    own_calls = on;
}

static void call_free(void *call)
{
    g_free(((Call *)call)->detail);
    g_free(call);
}

void calls_begin(void)
{
    g_clear_pointer(&calls, g_ptr_array_unref);
    calls = g_ptr_array_new_with_free_func(call_free);
    student_calls = 0;
    own_calls = have_failed = cannot_wait = false;
}

bool calls_are_own(void)
{
    return own_calls;
}

bool calls_have_failed(void)
{
    return have_failed;
}

bool calls_cannot_wait(void)
{
    return cannot_wait;
}

int64_t calls_idle_time(void)
{
    return g_get_monotonic_time() - last_call_time;
}

void calls_note_activity(void)
{
    last_call_time = g_get_monotonic_time();
}

static bool is_wait(const Call *call)
{
    return g_strv_contains((const char *[]){"clFinish", "clFlush", "clWaitForEvents", NULL},
                           call->name);
}

static bool is_part_of_a_wait(const Call *call)
{
    return g_strv_contains(
        (const char *[]){"clGetEventInfo", "clSetEventCallback", "clSetUserEventStatus", NULL},
        call->name);
}

Call *call_enter(const char *function)
{
    Call *call = g_new0(Call, 1);
    call->name = function + strlen("__wrap_");
    call->frames = frames_here(NULL);
    trace_lock();
    call->is_own = own_calls;
    call->is_needless = is_wait(call) && !schedule_has_work();
    g_ptr_array_add(calls, call);
    clock_enter(call);
    if (!own_calls && ++student_calls == json_whole(job.request, "fail_call")) {
        call->status = json_whole(job.request, "fail_code");
        have_failed = true;
        cannot_wait = is_wait(call) || is_part_of_a_wait(call);
        if (cannot_wait)
            schedule_run_all();
    }
    return call;
}

void call_leave(Call **call)
{
    clock_leave(*call);
    /* A host may go on flushing or asking while it waits for a callback. */
    if (!is_wait(*call) && !g_str_has_prefix((*call)->name, "clGet"))
        calls_note_activity();
    trace_unlock();
    poison_stack();
}

json_t *call_place(const Call *call)
{
    return frames_place(&call->frames);
}

cl_int call_refuse(Call *call, cl_int error, const char *format, ...)
{
    if (call->status != CL_SUCCESS)
        return call->status;
    call->status = error;
    if (error == trace_setting("foreseen_error", CL_SUCCESS))
        return error;
    va_list arguments;
    va_start(arguments, format);
    json_t *entry = evidence_addv(job.evidence, SUSPECTED, KIND_API_MISUSE, call_place(call),
                                  format, arguments);
    va_end(arguments);
    json_object_set_new(entry, "call", json_string(call->name));
    json_object_set_new(entry, "error", json_integer(error));
    return error;
}

json_t *call_report(const Call *call, Certainty certainty, const char *kind, const char *format,
                    ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_t *entry =
        evidence_addv(job.evidence, certainty, kind, call_place(call), format, arguments);
    va_end(arguments);
    return entry;
}

void *call_result(const Call *call, void *result, cl_int *error)
{
    if (error)
        *error = call->status;
    return call->status == CL_SUCCESS ? result : NULL;
}

cl_int call_answer(Call *call, Query query, const void *value, size_t size)
{
    if (query.value && query.room < size)
        call_refuse(call, CL_INVALID_VALUE,
                    "the answer needs %zu bytes, and there is room for %zu\nUse the type that the "
                    "specification gives for this query. For text, ask for the size first.",
                    size, query.room);
    if (query.value)
        host_require(call, (Range){query.value, size});
    if (call->status != CL_SUCCESS)
        return call->status;
    if (query.value && size)
        memcpy(query.value, value, size);
    if (query.size)
        *query.size = size;
    return CL_SUCCESS;
}

cl_int call_answer_text(Call *call, Query query, const char *text)
{
    const size_t size = strlen(text) + 1;
    const cl_int status = call_answer(call, query, text, size);
    if (status == CL_SUCCESS && query.value && trace_setting("other_rubbish", 0))
        stack_change_rubbish((Range){(char *)query.value + size, query.room - size});
    return status;
}

cl_int call_forwarded(Call *call, cl_int status)
{
    if (status == CL_SUCCESS)
        return call->status;
    return call_refuse(call, status, "the query is unknown, or its answer does not fit");
}

static json_t *describe(const Call *call)
{
    return json_pack("{ss so si sb sb sI sI sI ss* so so sI sI sI}", "name", call->name, "at",
                     call_place(call), "status", call->status, "is_info_query", call->is_info_query,
                     "is_needless", call->is_needless, "up", (json_int_t)call->up, "down",
                     (json_int_t)call->down, "mapped_down", (json_int_t)call->mapped_down, "detail",
                     call->detail, "start", json_seconds(call->began_ns), "end",
                     json_seconds(call->ended_ns), "group_items", (json_int_t)call->group_items,
                     "mapped_up", (json_int_t)call->mapped_up, "initial_bytes",
                     (json_int_t)call->initial_bytes);
}

void trace_report_calls(void)
{
    json_t *list = json_array();
    for (size_t i = 0; calls && i < calls->len && i < MOST_REPORTED_CALLS; i++)
        if (!((const Call *)calls->pdata[i])->is_own)
            json_array_append_new(list, describe(calls->pdata[i]));
    json_object_set_new(job.reply, "calls", list);
    clock_report();
}
