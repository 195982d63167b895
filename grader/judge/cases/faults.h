/* What can befall a long job, for a host's case that is on the made-up clock
 * (grader/judge/cases/timing.h). */
#pragma once

#include "grader/judge/cases/timing.h"
#include "grader/protocol/fault.h"

/* A launch that runs for `seconds` is stopped, and its context is lost. That is a finding, unless
 * the host `may_recover`. */
void case_watchdog(Case *test, double seconds, bool may_recover);

/* It strikes once kernels have done `after` seconds' worth of work at full speed, so at the same
 * point of the job for every host. Give several in order. */
void case_inject_fault(Case *test, InjectedFault fault, double after);
/* Where FAULT_KILL_IN_WRITE and FAULT_DISK_FULL cut a file off. */
void case_cut_writes_at(Case *test, size_t bytes);

/* Stops a host that makes more launches, with a finding that ends in `advice`. */
void case_most_launches(Case *test, unsigned most, const char *advice);
bool case_counts_launches(const Case *test);

/* The host runs in a new folder that holds `files`, or nothing if that is NULL. They are an object
 * of names and contents in base64, as outcome_files gives them for the end of a run. */
void case_folder(Case *test, const json_t *files);
const json_t *outcome_files(const Outcome *outcome);

/* When the last FAULT_INTERRUPT or kill struck; negative if none did. */
double outcome_fault_time(const Outcome *outcome);
bool outcome_was_killed(const Outcome *outcome);
