/* What all of the strict driver stands on: calls, objects and the host's memory. */
#pragma once

#include "checker/api/strict_driver.h"

/* The run in hand, and how a call ends. An OpenCL function checks its arguments with functions that
 * record the first error in call->status, and acts only if there was none. */

typedef struct {
    const StrictConfig *config;
    DeviceLimits limits; /* the configuration's, with none left at 0 */
    size_t open_user_events, ended_user_events;
    bool has_failed_call;  /* a hook has made one fail */
    bool cannot_wait;      /* and it was the host's means of waiting, so nothing stays pending */
    bool is_finished;      /* strict_finish has begun */
    int64_t last_active;   /* the host, in real microseconds */
    int64_t last_returned; /* from any call, likewise */
} Driver;

extern Driver driver;

#define RUN_HOOK(name, ...) \
    (driver.config->hooks.name ? driver.config->hooks.name(__VA_ARGS__) : (void)0)

/* A whole program has ended, so its code must not be called, and its memory may be gone. */
bool program_has_ended(void);

/* Without the lock, waits for the callbacks that other threads are running. */
void await_callbacks(void);

/* Fails the call, unless it has failed already, and returns its status. Right code may try a thing
 * and cope with a refusal, so the evidence counts only if the result is bad. */
cl_int call_refuse(Call *call, cl_int error, const char *format, ...) G_GNUC_PRINTF(3, 4);
Evidence *call_report(const Call *call, Certainty certainty, const char *kind, const char *format,
                      ...) G_GNUC_PRINTF(4, 5);

/* Ends a function that returns a handle or pointer. */
void *call_result(const Call *call, void *result, cl_int *error);

/* Handles, and how long their objects live. */

void objects_begin(void);
void objects_report_leaks(void);
void objects_end(void);

/* Either may be NULL. */
typedef struct ObjectMethods {
    void (*destroy)(void *object); /* lets go of its memory, and of what it holds */
    void (*forget)(void *object);  /* some time later, just before its record is freed */
} ObjectMethods;

/* Zeroed, with one reference. It holds its context; a context passes NULL for that. */
void *object_new(const Call *call, ObjectType type, size_t size, Object *context,
                 const ObjectMethods *methods);

/* Whether this is a handle of that type, even one that has been released. */
bool object_is(const void *handle, ObjectType type);
/* The live object behind a handle. Otherwise it fails the call and returns NULL. */
void *object_get(Call *call, const void *handle, ObjectType type);
/* The same, for an object that must share a context with `partner`, which may be NULL. */
void *object_get_with(Call *call, const void *handle, ObjectType type, const Object *partner);

/* The program's references. */
void object_retain(Call *call, const void *handle, ObjectType type);
void object_release(Call *call, const void *handle, ObjectType type);
/* The driver's. Both take NULL, and the first returns the object. */
void *object_hold(void *object);
void object_drop(void *object);

/* `function` takes the handle and `data`. */
cl_int object_add_destructor(Call *call, const void *handle, ObjectType type, void *function,
                             void *data);

Context *context_of(const Object *object);
/* From now on, calls that would give it more to do fail. Tells its callback, the first time. */
void context_lose(Context *context);

/* The program's memory: is a range really there, and may the host touch it now? Without
 * AddressSanitizer only whole pages are watched, and only if the configuration asks for it. */
bool ranges_overlap(Range a, Range b);

/* Fails the call, for certain, if the range runs past its array. */
void host_require(Call *call, Range range);

typedef enum { NOT_YET_FILLED, UNMAPPED } ForbiddenReason;

/* From now on, the host's first access to the range is a finding. */
void host_forbid(Range range, ForbiddenReason why, const Call *call);
void host_allow(const Call *call);
void host_forbid_nothing(void);

/* Bracket the driver's own access to a range that may be forbidden. */
void host_open(Range range);
void host_close(Range range);
