#include "checker/api/clock.h"

#include "checker/api/faults.h"
#include "checker/api/schedule.h"
#include "checker/api/timeline.h"

#include <math.h>

/* After so many looks in a row, each takes a share of the time that all have taken. */
enum { LOOK_NS = 50, PATIENT_LOOKS = 100, HURRY_SHARE = 64, MOST_REPORTED_WORK = 20000 };

static struct {
    const json_t *settings;
    Nanoseconds now, busy, looking_since;
    Nanoseconds next_news; /* when a command ends, as it seemed at the last look */
    unsigned looks;
    bool was_asked_for_busy;
    json_t *work;
} host;

void clock_begin(void)
{
    json_decref(host.work);
    host = (__typeof__(host)){
        .settings = json_object_get(json_object_get(job.request, "settings"), "clock"),
        .work = json_array()};
    timeline_begin();
    faults_begin();
}

void clock_end(void)
{
    faults_end();
    host.settings = NULL;
}

bool clock_is_on(void)
{
    return host.settings != NULL;
}

const json_t *clock_setting(const char *name)
{
    return json_object_get(host.settings, name);
}

Nanoseconds clock_duration(const char *name)
{
    return llround(json_number_value(clock_setting(name)) * NS_PER_SECOND);
}

Nanoseconds clock_now(void)
{
    return host.now;
}

Nanoseconds clock_busy(void)
{
    host.was_asked_for_busy = true;
    return host.busy;
}

bool clock_was_asked_for_busy(void)
{
    return host.was_asked_for_busy;
}

json_t *json_seconds(Nanoseconds time)
{
    return json_real((double)time / NS_PER_SECOND);
}

void clock_wait_until(Nanoseconds time)
{
    host.now = MAX(host.now, time);
    faults_deliver();
}

static void spend(Nanoseconds duration)
{
    host.busy += duration;
    clock_wait_until(host.now + duration);
}

void clock_work(const char *label, Nanoseconds duration)
{
    if (!clock_is_on() || duration <= 0)
        return;
    if (json_array_size(host.work) < MOST_REPORTED_WORK)
        json_array_append_new(host.work, json_pack("{so so so}", "label", json_any_text(label),
                                                   "start", json_seconds(host.now), "end",
                                                   json_seconds(host.now + duration)));
    host.looks = 0;
    spend(duration);
    schedule_run_due_callbacks();
}

void clock_sleep(Nanoseconds duration)
{
    schedule_flush_callbacks();
    clock_wait_until(host.now + duration);
    schedule_run_due_callbacks();
}

void clock_look(void)
{
    calls_note_activity();
    if (host.now >= host.next_news)
        host.looks = 0;
    if (host.looks++ == 0)
        host.looking_since = host.now;
    host.next_news = timeline_next_end();
    spend(LOOK_NS);
    if (host.looks > PATIENT_LOOKS) {
        schedule_flush_callbacks();
        spend(CLAMP(host.next_news - host.now, 0, (host.now - host.looking_since) / HURRY_SHARE));
    }
    schedule_run_due_callbacks();
}

void clock_enter(Call *call)
{
    call->began_ns = host.now;
    if (!clock_is_on() || call->is_own)
        return;
    if (g_str_has_prefix(call->name, "clEnqueue") || g_str_equal(call->name, "clFinish") ||
        g_str_equal(call->name, "clWaitForEvents"))
        host.looks = 0;
    spend(clock_duration("call"));
}

void clock_leave(Call *call)
{
    if (clock_is_on() && !call->is_own && call->status == CL_SUCCESS) {
        if (g_str_equal(call->name, "clBuildProgram"))
            clock_work(call->name, clock_duration("build"));
        if (call->initial_bytes)
            clock_work(call->name, timeline_transfer_time(call->initial_bytes));
    }
    call->ended_ns = host.now;
}

void clock_report(void)
{
    if (clock_is_on())
        json_object_set_new(job.reply, "timeline",
                            json_pack("{so so sO}", "total", json_seconds(host.now), "commands",
                                      timeline_describe(), "work", host.work));
}
