/* How the judge and a runner talk.
 *
 * The judge sends a job and the runner a reply, each one line of JSON on a socket. Arrays travel in
 * a memory file, at the offsets that the job gives. judge/executable.c writes the jobs, and
 * grader/judge/runs/outcome.h describes the replies. */
#pragma once

enum { RUNNER_SOCKET = 3, RUNNER_ARRAYS = 4 };

/* On a busy machine a job may last up to this many times its limit; see runner/deadline.h. */
enum { MOST_STRETCH = 6 };

/* The altered kernel's secret is this macro, so that the source does not show its value. */
#define SECRET_MACRO "SECRET"
