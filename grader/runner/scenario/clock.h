/* The fake clock: the host's side. Where a scenario has it, time passes only by calls, waits,
 * sleeps and declared work, so it is the same on every machine. The device's side is timeline.h,
 * and timers.c shows it to the student. All of this needs the strict driver's lock. */
#pragma once

#include "grader/driver.h"
#include "grader/runner/scenario/seconds.h"

/* NULL if the scenario has none. `observers` is read at each launch. */
const DeviceClock *clock_begin(const clbook_observers *observers);
/* Completes the reply's timeline, and stops the clock and its faults. */
void clock_end(void);
bool clock_is_on(void);

/* Since the function was called. */
Nanoseconds clock_now(void);
/* Without the waits and sleeps: what a processor-time clock shows. */
Nanoseconds clock_busy(void);

void clock_work(const char *label, Nanoseconds duration);
void clock_sleep(Nanoseconds duration);
/* The host reads a timer or an event's status. A long run of these is a loop that waits, and is
 * hurried. */
void clock_poll(void);

/* Charge a student's call: its own cost as it starts, and its work on the host as it ends. */
void clock_enter(const Call *call);
void clock_leave(const Call *call);
