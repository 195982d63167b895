/* The start and end of a run, and of each call in it. */
#include "checker/api/entry/entry.h"
#include "checker/source/frames.h"

static GPtrArray *calls;

void strict_begin(const StrictConfig *config)
{
    strict_lock();
    driver = (Driver){.config = config};
    g_clear_pointer(&calls, g_ptr_array_unref);
    calls = g_ptr_array_new_with_free_func(g_free);
    objects_begin();
    strict_unlock();
}

void strict_finish(bool succeeded)
{
    strict_lock();
    /* An error of the host's own making is the fault to report, and not what it left undone. */
    schedule_abandon(succeeded || driver.has_failed_call);
    if (succeeded && !driver.has_failed_call)
        buffers_check_finished();
    /* Buffers' destructor callbacks run now, and may release more. */
    strict_unlock();
    await_callbacks();

    strict_lock();
    objects_report_leaks();
    strict_unlock();
}

void strict_end(void)
{
    strict_lock();
    host_forbid_nothing();
    objects_end();
    strict_unlock();
}

const GPtrArray *strict_calls(void)
{
    return calls;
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

Call *call_enter(const char *name)
{
    Call *call = g_new(Call, 1);
    *call = (Call){.name = name, .at = place_here()};
    strict_lock();
    call->is_needless = is_wait(call) && !schedule_has_work();
    call->start = driver.config->clock ? device_time() : 0;
    g_ptr_array_add(calls, call);
    RUN_HOOK(call_begins, call);
    if (call->status != CL_SUCCESS) {
        driver.has_failed_call = true;
        driver.cannot_wait = is_wait(call) || is_part_of_a_wait(call);
        if (driver.cannot_wait)
            schedule_run_all();
    }
    return call;
}

void call_leave(Call **call)
{
    RUN_HOOK(call_ends, *call);
    (*call)->end = driver.config->clock ? device_time() : 0;
    /* A host may go on flushing or asking while it waits for a callback. */
    if (!is_wait(*call) && !g_str_has_prefix((*call)->name, "clGet"))
        strict_note_activity();
    strict_unlock();
    RUN_HOOK(call_returns, );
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
    if (status == CL_SUCCESS && query.value)
        call->after_text = (Range){(char *)query.value + size, query.room - size};
    return status;
}

cl_int call_forwarded(Call *call, cl_int status)
{
    if (status == CL_SUCCESS)
        return call->status;
    return call_refuse(call, status, "the query is unknown, or its answer does not fit");
}
