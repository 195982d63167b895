/* The made-up clock: the host's side. A case switches it on (grader/judge/cases/timing.h), and then
 * time passes only by calls, waits, sleeps and declared work, so it is the same on every machine.
 * The device's side is timeline.h, and timers.c shows it to the student. All of this needs the
 * trace's lock. */
#pragma once

#include "checker/api/call.h"

/* Since the function was called. */
typedef int64_t Nanoseconds;
#define NS_PER_SECOND 1000000000

void clock_begin(void);
void clock_end(void);
bool clock_is_on(void);
/* A member of the case's Clock, and a time among them. */
const json_t *clock_setting(const char *name);
Nanoseconds clock_duration(const char *name);

Nanoseconds clock_now(void);
/* Without the waits and sleeps: what a processor-time clock shows. */
Nanoseconds clock_busy(void);
bool clock_was_asked_for_busy(void);

void clock_work(const char *label, Nanoseconds duration);
void clock_wait_until(Nanoseconds time);
void clock_sleep(Nanoseconds duration);
/* The host looks at a timer or an event. A long run of looks is a loop that waits, and is
 * hurried. */
void clock_look(void);

/* Charge a call: its own cost as it starts, and its work on the host as it ends. */
void clock_enter(Call *call);
void clock_leave(Call *call);

/* Adds "timeline" to the reply. */
void clock_report(void);
json_t *json_seconds(Nanoseconds time);
