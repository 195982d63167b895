/* Puts a host's case on the trace's made-up clock, and reads what happened when. Times are in
 * seconds, rates in bytes a second, and whatever is left at 0 costs nothing. */
#pragma once

#include "grader/judge/runs/outcome.h"

typedef struct {
    double call;        /* the host's time for any OpenCL call */
    double build;       /* and more for clBuildProgram */
    double latency;     /* from a command's flush to its earliest start */
    double launch;      /* the compute engine's time for any command */
    double transfer;    /* the copy engine's */
    double bus_rate;    /* reads, writes, maps, unmaps, and buffers made from host memory */
    double memory_rate; /* fills, and copies from buffer to buffer */
} Clock;

void case_clock(Case *test, Clock clock);
/* What the trace is told of the clock. NULL if the case has none, or is NULL itself. */
json_t *case_clock_settings(const Case *test);

/* What a launch takes besides Clock.launch: `step`, times its work-items, times its argument. */
typedef struct {
    double step;
    const char *argument; /* an integer parameter of the kernel; NULL counts as 1 */
    size_t lanes;         /* a launch with fewer work-items takes as long as one with this many */
} KernelCost;

/* These two come after case_clock. */
void case_kernel_cost(Case *test, const char *kernel, KernelCost cost);
/* Once kernels have done `after` seconds' worth of work at full speed, they take `slowness` times
 * as long as at full speed. Give several changes in order. */
void case_speed_change(Case *test, double after, double slowness);

/* After case_clock: launches in groups of this size take these times in turn, besides their other
 * costs. There are at least two. The first is for the first launch only, and the rest repeat. */
void case_launch_times(Case *test, size_t group_items, const double *seconds, size_t count);

/* When the function returned. */
double timeline_total(const Outcome *outcome);
/* What the engines did, in the order of starting: {"engine" ("compute" or "copy"), "name" and "at"
 * of its call, "detail" (a kernel's name), "is_own", "bytes", "work" (a kernel's seconds at full
 * speed), "queued", "submitted", "start", "end", "is_lost" (in a reset), "arguments" (a launch's
 * uints, by name)}. attempt_finding_at takes one as its call. */
const json_t *timeline_commands(const Outcome *outcome);
/* The host's work, from clbook_work, builds and filling new buffers: {"label", "start", "end"}.
 * Each of outcome_calls has a "start" and an "end" too. */
const json_t *timeline_work(const Outcome *outcome);
/* The time that "compute" or "copy" spent on commands. */
double timeline_busy(const Outcome *outcome, const char *engine);
/* "end" less "start". */
double span_seconds(const json_t *span);
