#include "checker/api/schedule.h"

#include "checker/api/buffer.h"
#include "checker/api/context.h"
#include "checker/api/flush.h"
#include "checker/api/hazards.h"
#include "checker/api/timeline.h"
#include "common/errors.h"

#include <dlfcn.h>
#include <string.h>

/* A real queue is finite too. This also bounds the depth of the recursion below. */
enum { MOST_PENDING = 2048, SILENCE_US = 30000, NAP_US = 1000, RUBBISH = 0x55 };

static GQueue pending;

const GQueue *schedule_pending(void)
{
    return &pending;
}

bool schedule_has_work(void)
{
    for (const GList *node = pending.head; node; node = node->next) {
        const Command *command = node->data;
        if (command->run && command->type != CL_COMMAND_UNMAP_MEM_OBJECT)
            return true;
    }
    return false;
}

static const Command *pending_user_of(Range range, bool fills_only)
{
    for (const GList *node = pending.head; node; node = node->next) {
        const Command *command = node->data;
        if ((command->fills_host || !fills_only) && ranges_overlap(command->host, range))
            return command;
    }
    return NULL;
}

static void watch_host_memory(Command *command)
{
    if (!command->host.size || (command->host_has_gaps && command->fills_host))
        return;
    if (command->fills_host)
        host_forbid(command->host, NOT_YET_FILLED, command->object.made_by);
    else if (!pending_user_of(command->host, true))
        command->promised = g_memdup2(command->host.start, command->host.size);
}

void schedule_add(Command *command, bool blocking)
{
    timeline_add(command);
    hazards_check(command);
    if (!blocking)
        watch_host_memory(command);
    g_queue_push_tail(&pending, command);
    if (pending.length > MOST_PENDING || calls_cannot_wait())
        schedule_try(pending.head->data);
}

static json_t *report_too_early(const Command *command, Certainty certainty, const char *what)
{
    return call_report(command->object.made_by, certainty, KIND_MISSING_WAIT,
                       "%s does not wait, and its host memory is %s before the copy is done\n"
                       "With CL_FALSE the call only puts the command in the queue; the copy "
                       "happens later. Pass CL_TRUE, or leave the memory alone until you have "
                       "waited.",
                       command->object.made_by->name, what);
}

static bool host_memory_is_intact(const Command *command)
{
    if (host_usable_size(command->host) < command->host.size) {
        report_too_early(command, CERTAIN, "gone");
        return false;
    }
    host_open(command->host);
    /* The gaps between a rectangle's rows are the host's to change. */
    if (command->promised &&
        memcmp(command->promised, command->host.start, command->host.size) != 0)
        report_too_early(command, command->host_has_gaps ? SUSPECTED : CERTAIN, "changed");
    host_close(command->host);
    return true;
}

/* A read that a reset cuts off has already spoilt part of its array. */
static cl_int lose(Command *command)
{
    const Range spoilt = {command->host.start, command->host.size / 2};
    if (command->fills_host && !command->host_has_gaps &&
        command->times.end > command->times.start && host_memory_is_intact(command)) {
        host_open(command->host);
        memset(spoilt.start, RUBBISH, spoilt.size);
        host_close(command->host);
    }
    context_lose(context_of(&command->object), command->object.made_by);
    return CL_OUT_OF_RESOURCES;
}

static cl_int execute(Command *command)
{
    if (command->times.is_lost)
        return lose(command);
    for (size_t i = 0; i < command->waits_for->len; i++)
        if (((Command *)command->waits_for->pdata[i])->status < 0)
            return CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    if (!command->run || !host_memory_is_intact(command))
        return CL_COMPLETE;
    host_open(command->host);
    const cl_int status = command->run(command);
    host_close(command->host);
    if (status != CL_SUCCESS)
        call_report(command->object.made_by, CERTAIN, KIND_CRASH,
                    "the device gave up on this command with %s", wb_error_name(status));
    return status;
}

static void finish(Command *command)
{
    timeline_await(command);
    command->status = execute(command);
    timeline_ran(command);
    if (command->fills_host)
        host_allow(command->object.made_by);
    g_clear_pointer(&command->promised, g_free);
    g_queue_remove(&pending, command);
    command_notify(command);
    if (g_queue_is_empty(&pending))
        buffers_sweep();
}

bool schedule_try(Command *command)
{
    if (command->status <= CL_COMPLETE)
        return true;
    if (command->type == CL_COMMAND_USER)
        return false;
    for (size_t i = command->waits_for->len; i-- > 0;)
        if (!schedule_try(command->waits_for->pdata[i]))
            return false;
    finish(command);
    return true;
}

static bool has_lost_context(const Command *command)
{
    return context_of(&command->object)->lost_in != NULL;
}

static void run_where(bool (*wanted)(const Command *))
{
    g_autoptr(GList) commands = g_list_reverse(g_list_copy(pending.head));
    for (const GList *node = commands; node; node = node->next)
        if (!wanted || wanted(node->data))
            schedule_try(node->data);
}

void schedule_run_all(void)
{
    run_where(NULL);
}

void schedule_wait(Call *call, Command *command)
{
    flush_require(call, command);
    timeline_flush_for(command);
    /* Only a callback or another thread can finish the user event that is in the way. */
    while (!schedule_try(command)) {
        trace_unlock();
        g_usleep(NAP_US);
        trace_lock();
    }
    if (clock_is_on())
        schedule_run_due_callbacks();
    if (command->times.is_lost) {
        run_where(has_lost_context);
        if (call == command->object.made_by)
            call->status = CL_OUT_OF_RESOURCES;
    }
    if (command->status < 0 && call->status == CL_SUCCESS)
        call->status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
}

static bool has_callback(const Command *command)
{
    return command->callbacks && flush_is_done_for((Command *)command);
}

void schedule_flush_callbacks(void)
{
    for (const GList *node = pending.head; node; node = node->next)
        if (has_callback(node->data))
            timeline_flush_for(node->data);
}

static bool has_due_callback(const Command *command)
{
    return has_callback(command) && timeline_status(command) == CL_COMPLETE;
}

void schedule_run_due_callbacks(void)
{
    run_where(has_due_callback);
}

/* The made-up clock must not pass the moment that the host is waiting for. */
static void run_first_callback(void)
{
    if (!clock_is_on()) {
        run_where(has_callback);
        return;
    }
    schedule_flush_callbacks();
    for (const GList *node = pending.head; node; node = node->next)
        if (has_callback(node->data) && schedule_try(node->data))
            return;
}

static void *serve_callbacks(void *unused)
{
    for (;;) {
        g_usleep(SILENCE_US / 4);
        trace_lock();
        if (calls_idle_time() > SILENCE_US)
            run_first_callback();
        trace_unlock();
    }
    return unused;
}

void schedule_watch_callbacks(void)
{
    static GThread *thread;
    if (!thread)
        thread = g_thread_new("callbacks", serve_callbacks, NULL);
}

void schedule_check_free(void *block, size_t size)
{
    Command *user = (Command *)pending_user_of((Range){block, size}, false);
    if (!user || has_lost_context(user))
        return;
    evidence_relate(report_too_early(user, CERTAIN, "freed"), place_here(), "it is freed here");
    schedule_try(user);
}

/* A static array outlives the function, and a mapping is the driver's memory. */
static bool uses_callers_memory(const Command *command)
{
    const bool is_mapping =
        command->type == CL_COMMAND_MAP_BUFFER || command->type == CL_COMMAND_UNMAP_MEM_OBJECT;
    return command->host.size && !is_mapping && !command->object.made_by->is_own &&
           !dladdr(command->host.start, &(Dl_info){0});
}

static void report_left_behind(const Command *command)
{
    const Call *call = command->object.made_by;
    if (!calls_have_failed() && command->fills_host) {
        call_report(call, CERTAIN, KIND_MISSING_WAIT,
                    "%s does not wait, and the function returns before the data has come\n"
                    "With CL_FALSE the call only puts the command in the queue. Neither "
                    "clFlush nor releasing the queue waits for it. Pass CL_TRUE, or call "
                    "clFinish or clWaitForEvents.",
                    call->name);
    } else if (calls_have_failed()) {
        /* Releasing with commands pending is valid, and an upload changes none of the caller's
         * memory. Whether it does harm is up to the caller. */
        json_t *entry = call_report(
            call, command->fills_host ? CERTAIN : SUSPECTED, KIND_MISSING_WAIT,
            "%s does not wait, and the function returns before the copy is done\nThe caller may "
            "then free an array that the driver is still using, and releasing the queue does not "
            "wait. Call clFinish in the clean-up, or pass CL_TRUE.",
            call->name);
        json_object_set_new(entry, "is_warning", json_boolean(!command->fills_host));
    }
}

void schedule_abandon(bool judged)
{
    /* A result that never came says more than an upload that was left behind with it. */
    const Command *worst = NULL;
    for (const Command *command; (command = g_queue_pop_head(&pending));)
        if (uses_callers_memory(command) && !has_lost_context(command) &&
            (!worst || (command->fills_host && !worst->fills_host)))
            worst = command;
    if (worst && judged && !calls_cannot_wait())
        report_left_behind(worst);
}
