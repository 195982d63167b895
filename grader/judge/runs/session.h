/* One runner process in the sandbox, and the judge's side of the talk with it. It is started when
 * it is first needed, and again after it dies. */
#pragma once

#include "common/json.h"
#include "grader/sandbox/sandbox.h"

typedef struct Session Session;

/* Copies its arguments. */
Session *session_new(Sandbox *sandbox, const char *const *argv, const char *const *readable,
                     const char *const *environment);
void session_free(Session *session);

enum { WARMING_SECONDS = 30 };

/* Starts the runner, and the jobs up to any that is NULL, without waiting. Their replies are
 * dropped: this is for having the slow work done by the time that it is needed. */
void session_warm(Session *session, json_t *const *jobs, size_t count);

/* The runner's working folder, once it has started. */
const char *session_folder(const Session *session);

/* The memory file for the next job's arrays, emptied; or -1 on trouble. */
int session_arrays(Session *session);

/* Runs a job and returns its reply. If the runner dies or breaks a limit, the reply holds evidence
 * of that, and "abnormal"; if it runs out of time, "late"; on a fault of the machine, "trouble". */
json_t *session_run(Session *session, const json_t *job);
