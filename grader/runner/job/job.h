/* The job in hand, its reply so far, and its values. */
#pragma once

#include "checker/api/backend.h"
#include "grader/protocol/job.h"
#include "grader/protocol/reply.h"

#include <signal.h>

/* Of calls, of commands, and of pieces of the host's work. */
enum { LONGEST_HISTORY = 20000 };

extern Job job;
extern Reply reply;
/* It is the exercise's driver.c, and not the student, that makes calls now. */
extern bool driver_is_calling;

/* Defines the function that the linker gives the student's code in place of the C library's. */
#define WRAP(type, name, ...)       \
    __typeof__(name) __wrap_##name; \
    type __wrap_##name(__VA_ARGS__)

/* Reads the next job. Returns false when the judge has hung up. */
bool job_receive(void);
void job_send_reply(void);

/* Has `complete` fill in the reply if the job is cut short. NULL takes that back. */
void job_on_abort(void (*complete)(void));
/* Sends the reply of a job that is cut short, and says that the runner will take no other. */
void job_send_last_reply(void);
/* The same, and ends the runner. */
_Noreturn void job_abort(void);
/* Ends the runner over a fault that is not the student's. */
_Noreturn void job_give_up(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* It gives up if there is none. */
const Value *job_value(const char *name);
/* Copy an array from and to the memory file. */
void job_load(const Value *array, void *memory);
void job_store(const Value *array, const void *memory);

/* Sends standard output and error to nowhere, or brings them back. Calls nest. */
void job_silence(bool silent);

/* The job's arrays, as host code is handed them. Each is an allocation of its exact size, so that
 * AddressSanitizer guards it. */

/* Loads it the first time. */
void *arrays_get(const char *name);
/* The name of the input that starts at `memory`, or NULL. */
const char *arrays_input_at(const void *memory);
/* Sends them all back to the judge, and frees them. */
void arrays_return(void);

/* Builds a kernel file as the job in hand wants it built. The backend owns the result. */
const Build *job_build(const char *source, const char *options);
/* The changes that it makes first. */
void job_adapt(GString *source, GString *options);
/* For the backend's `abridge`. */
bool abridge_for_pocl(GString *source, GString *options);

/* A job's time limit. Time spent waiting for a processor does not count, so that a busy machine
 * fails nobody. */
#define DEADLINE_SIGNAL (SIGRTMIN + 3)

/* With 0 seconds there is none. */
void deadline_set(double seconds);

/* Stops the clock, or starts it again. The judge's own limit still runs. */
void deadline_pause(bool pauses);

/* For the signal's handler: puts the deadline off by the time lost, and says whether it did. */
bool deadline_extend(void);
