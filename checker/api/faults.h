/* The watchdog, resets, signals and kills, at the points of a job that its case names (see
 * grader/judge/cases/faults.h). The signals are real; only their moments come from the made-up
 * clock. */
#pragma once

#include "checker/api/command.h"

void faults_begin(void);
void faults_end(void);

/* Called as a command gets its times, with the work that kernels did before it, in nanoseconds. It
 * may cut the command short, and mark it lost. */
void faults_meet(Command *command, double work_before);
/* Called when the host's time has moved on: delivers what has become due. */
void faults_deliver(void);

/* Ends the job if this launch is one more than the case allows. */
void faults_count_launch(const Call *call);
