/* The start and end of a run, and of each call in it. */
#include "checker/api/entry/entry.h"
#include "checker/source/frames.h"

static GPtrArray *calls;
static size_t call_count;

void strict_begin(const StrictConfig *config)
{
    strict_lock();
    driver = (Driver){.config = config, .limits = device_limits(config->limits)};
    LIST_EACH (platform, config->machine.platforms) {
        platform->dispatch = &strict_dispatch;
        LIST_EACH (device, platform->devices)
            device->dispatch = &strict_dispatch;
    }
    g_clear_pointer(&calls, g_ptr_array_unref);
    calls = g_ptr_array_new_with_free_func(g_rc_box_release);
    call_count = 0;
    objects_begin();
    strict_unlock();
}

void strict_limit_kernel_groups(size_t items)
{
    strict_lock();
    driver.limits.kernel_max_group_size = items;
    strict_unlock();
}

void strict_finish(bool succeeded)
{
    strict_lock();
    driver.is_finished = true;
    /* An error of the host's own making is the fault to report, and not what it left undone. */
    schedule_finish(succeeded || driver.has_failed_call);
    if (succeeded && !driver.has_failed_call)
        buffers_check_finished();
    /* Buffers' destructor callbacks run now, and may release more. */
    strict_unlock();
    if (driver.config->is_whole_program)
        return;
    await_callbacks();

    strict_lock();
    objects_report_leaks();
    strict_unlock();
}

void strict_end(void)
{
    strict_lock();
    driver.is_finished = true;
    host_forbid_nothing();
    objects_end();
    mappings_end();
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
    Call *call = g_rc_box_new(Call);
    *call = (Call){.name = name, .at = place_here(), .thread = pthread_self()};
    strict_lock();
    call->number = ++call_count;
    call->is_needless = is_wait(call) && !schedule_has_work();
    call->start = driver.config->clock ? device_time() : 0;
    if (driver.config->keeps_calls)
        g_ptr_array_add(calls, g_rc_box_acquire(call));
    RUN_HOOK(call_begins, call);
    if (call->status != CL_SUCCESS) {
        driver.has_failed_call = true;
        driver.cannot_wait = is_wait(call) || is_part_of_a_wait(call);
        if (driver.cannot_wait)
            schedule_run_where(NULL);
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
    driver.last_returned = g_get_monotonic_time();
    (*call)->parameter = NULL;
    object_drop(g_steal_pointer(&(*call)->command));
    g_rc_box_release(*call);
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

cl_int call_answer_object(Call *call, Query query, void *object)
{
    if (object)
        ((Object *)object)->is_lent = true;
    return ANSWER(call, query, void *, object);
}

cl_int call_answer_properties(Call *call, Query query, Properties properties)
{
    return call_answer(call, query, properties.items, properties.count * sizeof(cl_properties));
}

Properties properties_copy(const Call *call, const void *list)
{
    const cl_properties *pairs = list;
    if (!pairs || call->status != CL_SUCCESS)
        return (Properties){0};
    size_t count = 1;
    while (pairs[count - 1])
        count += 2;
    return (Properties){g_memdup2(pairs, count * sizeof *pairs), count};
}

void sizes_copy(Call *call, size_t *copy, const size_t *sizes, cl_uint count)
{
    const Range range = {(char *)sizes, count * sizeof *sizes};
    if (!sizes)
        call_refuse(call, CL_INVALID_VALUE, "an origin or a region is NULL");
    if (!sizes || call->status != CL_SUCCESS)
        return;
    if (strict_usable_size(range) == range.size) {
        memcpy(copy, sizes, range.size);
        return;
    }
    call->status = CL_INVALID_VALUE;
    call_report(call, CERTAIN, KIND_API_MISUSE,
                "%s needs %u size_t for each list of sizes, and one list is shorter\nThe sizes "
                "must have the type size_t, not int, with one for each dimension.",
                call->name, count);
}

cl_int call_forwarded(Call *call, cl_int status)
{
    if (status == CL_SUCCESS)
        return call->status;
    return call_refuse(call, status, "the query is unknown, or its answer does not fit");
}
