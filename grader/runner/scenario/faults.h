/* The watchdog, resets, signals and kills, at the points of a job that its scenario names. The
 * signals are real; only their moments come from the fake clock. */
#pragma once

#include "grader/runner/scenario/seconds.h"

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
