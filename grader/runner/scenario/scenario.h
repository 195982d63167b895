/* Carries out a case's scenario: the fake clock, injected faults and the working folder. */
#pragma once

#include "checker/api/strict_driver.h"
#include "grader/driver.h"
#include "grader/suite/scenario.h"

#include <math.h>

/* Scenarios and replies give times in seconds, and the fake clock counts nanoseconds. */
static inline Nanoseconds to_nanoseconds(double seconds)
{
    return llround(seconds * NS_PER_SECOND);
}

static inline double to_seconds(Nanoseconds time)
{
    return (double)time / NS_PER_SECOND;
}

/* The fake clock: the host's side. Where a scenario has it, time passes only by calls, waits,
 * sleeps and declared work, so it is the same on every machine. The device's side is timeline.c,
 * and timers.c shows it to the student. All of this needs the strict driver's lock. */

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

/* The fake clock: the device's side. It says when each command starts and ends, and adds it to the
 * reply's timeline. One starts once it has been submitted, what it waits for has ended, and its
 * engine is free. */
void timeline_begin(void);
void timeline_add(Command *command);

/* Starts all that starts by `now`, the host's present time. */
void timeline_catch_up(Nanoseconds now);
/* Goes on until this command has started. */
void timeline_settle(const Command *command);
/* When the next running command ends; far away if none runs. */
Nanoseconds timeline_next_end(Nanoseconds now);

Nanoseconds timeline_transfer_time(size_t bytes);

/* The watchdog, resets, signals and kills, at the points of a job that its scenario names. The
 * signals are real; only their moments come from the fake clock. */
void faults_begin(void);

/* Called as a command gets its times, with the work that kernels did before it, in nanoseconds. It
 * may cut the command short, and mark it lost. */
void faults_meet(Command *command, double work_before);
/* Called when the host's time has moved on: delivers what has become due. */
void faults_deliver(Nanoseconds now);

/* Ends the job if this launch is one more than the scenario allows. */
void faults_count_launch(const Call *call);
/* The host has read a processor-time clock, which may be why it meets the watchdog. */
void faults_note_processor_time(void);

/* Kills the runner with SIGKILL, at once or at the worst moment for a file that is being saved. The
 * judge first gets the reply so far, with the files just as the kill leaves them. A full disk
 * is here too, since it cuts a write short in the same way. */
void kill_arm(FaultKind kind);
void kill_disarm(void);

/* A working folder for one job, where its scenario has one. The judge carries the files from
 * one run to the next, so they outlive a killed runner, and any run can be repeated. */
void folder_enter(void);
/* Moves what the folder holds into the reply, and goes back. */
void folder_leave(void);
