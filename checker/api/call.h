/* One call of an OpenCL function: where it was made, and how it ends.
 *
 * A traced function starts with TRACE(call), checks its arguments with functions that record the
 * first error in call->status, and acts only if there was none. */
#pragma once

#include "checker/source/frames.h"
#include "grader/runner/job.h"
#include "grader/runner/runner.h"

#include <CL/cl.h>

typedef struct {
    const char *name;
    Frames frames;
    cl_int status;
    bool is_own;                /* made by the driver, not the student */
    bool is_info_query;         /* asks for a name or a log, as a debugging print does */
    bool is_needless;           /* a wait or flush with no work left to wait for */
    size_t up, down;            /* bytes that it copies to the device and back */
    size_t mapped_up;           /* bytes that it maps for writing */
    size_t mapped_down;         /* and for reading */
    size_t initial_bytes;       /* of host memory that a new buffer starts with */
    int64_t began_ns, ended_ns; /* on the made-up clock */
    char *detail;               /* for a launch, the kernel's name */
    size_t group_items;         /* and its group's size, or 0 if the driver chooses */
} Call;

/* Defines the function that the linker puts in the place of `name`. */
#define TRACED(type, name, ...)            \
    EXPORT __typeof__(name) __wrap_##name; \
    type __wrap_##name(__VA_ARGS__)

/* Holds the trace's lock until the function returns. The Call lasts until the job ends. */
#define TRACE(call) __attribute__((cleanup(call_leave))) Call *call = call_enter(__func__)
Call *call_enter(const char *function);
void call_leave(Call **call);

void calls_begin(void);
bool calls_are_own(void);
/* Whether a call has been made to fail. */
bool calls_have_failed(void);
/* Whether that call was the host's means of waiting. From then on nothing stays pending. */
bool calls_cannot_wait(void);
/* Microseconds since the last call, for the thread that holds the lock. */
int64_t calls_idle_time(void);
void calls_note_activity(void);

json_t *call_place(const Call *call);

/* Fails the call, unless it has failed already, and returns its status. Right code may try a thing
 * and cope with a refusal, so the evidence counts only if the result is bad. The error in the
 * setting "foreseen_error" is one that the case provokes, and leaves no evidence. */
cl_int call_refuse(Call *call, cl_int error, const char *format, ...) G_GNUC_PRINTF(3, 4);
json_t *call_report(const Call *call, Certainty certainty, const char *kind, const char *format,
                    ...) G_GNUC_PRINTF(4, 5);

/* Ends a function that returns a handle or pointer. */
void *call_result(const Call *call, void *result, cl_int *error);

/* The last three parameters of every clGet...Info function. */
typedef struct {
    size_t room;
    void *value;
    size_t *size;
} Query;

cl_int call_answer(Call *call, Query query, const void *value, size_t size);
cl_int call_answer_text(Call *call, Query query, const char *text);
#define ANSWER(call, query, type, value) call_answer(call, query, &(type){value}, sizeof(type))
/* Ends a query that the real device answered, or, with CL_INVALID_VALUE, that nobody knows. */
cl_int call_forwarded(Call *call, cl_int status);

void trace_lock(void);
/* Callbacks that became due run here, outside the lock. */
void trace_unlock(void);
/* Without the lock, waits for the callbacks that other threads are running. */
void trace_await_callbacks(void);
/* Has `callback` called, then `data` freed, at the next unlock. */
void trace_defer(void (*callback)(void *data), void *data);

/* A number from the job's "settings", by which a suite shapes the device. */
json_int_t trace_setting(const char *name, json_int_t otherwise);
