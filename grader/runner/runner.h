/* The entry points of the runner's library, and its kinds of job. */
#pragma once

/* Arguments: platform name, device name, twin, and the simulator's library if it is the device. */
int clbook_runner_main(int argc, char **argv);
void clbook_runner_memory_error(void);

void run_kernel_job(void);
void run_edits_job(void);
void run_host_job(void);

/* Turns the ways that a job can end badly into a last reply, with the student's line in it. The
 * judge does not depend on this: it notices by itself when a runner dies or takes too long. It sets
 * the deadline too. */
void crash_arm(double seconds);
