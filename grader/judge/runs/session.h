/* One runner process in the sandbox, and the judge's side of the talk with it. It is started when
 * it is first needed, and again after it dies. */
#pragma once

#include "grader/judge/runs/outcome.h"
#include "grader/protocol/job.h"
#include "grader/sandbox/sandbox.h"

typedef struct Session Session;

/* Copies its arguments. */
Session *session_new(Sandbox *sandbox, const char *const *argv, const char *const *readable,
                     const char *const *environment);
void session_free(Session *session);

enum { WARMING_SECONDS = 30 };

/* Starts the runner, and a list of jobs that ends with NULL, without waiting. Their replies are
 * dropped: this is for having the slow work done by the time that it is needed. */
void session_warm(Session *session, const Job *const *jobs);

/* The runner's working folder, once it has started. */
const char *session_folder(const Session *session);

/* The memory file for the next job's arrays, emptied; or -1 on trouble. */
int session_arrays(Session *session);

/* Runs a job, and fills in the outcome but for its arrays. If the runner dies or breaks a limit,
 * the reply holds evidence of that. */
void session_run(Session *session, const Job *job, Outcome *outcome);
