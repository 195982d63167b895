/* What all of the strict driver stands on: calls, objects and the host's memory. */
#pragma once

#include "checker/api/strict_driver.h"

/* The run in hand, and how a call ends. An OpenCL function checks its arguments with functions that
 * record the first error in call->status, and acts only if there was none. */
typedef struct {
    const StrictConfig *config;
    bool has_failed_call; /* a hook has made one fail */
    bool cannot_wait;     /* and it was the host's means of waiting, so nothing stays pending */
    int64_t last_active;  /* the host, in real microseconds */
} Driver;

extern Driver driver;

#define RUN_HOOK(name, ...) \
    (driver.config->hooks.name ? driver.config->hooks.name(__VA_ARGS__) : (void)0)

typedef struct {
    void (*callback)(void *data);
    void *data;
} Deferred;

/* Without the lock, waits for the callbacks that other threads are running. */
void await_callbacks(void);

/* Fails the call, unless it has failed already, and returns its status. Right code may try a thing
 * and cope with a refusal, so the evidence counts only if the result is bad. */
cl_int call_refuse(Call *call, cl_int error, const char *format, ...) G_GNUC_PRINTF(3, 4);
Evidence *call_report(const Call *call, Certainty certainty, const char *kind, const char *format,
                      ...) G_GNUC_PRINTF(4, 5);

/* Ends a function that returns a handle or pointer. */
void *call_result(const Call *call, void *result, cl_int *error);

/* Handles and their reference counts. */
void objects_begin(void);
void objects_report_leaks(void);
void objects_end(void);
/* Every object so far, in the order of making. */
extern GPtrArray *all_objects;

/* Zeroed, with one reference. `clear` may be NULL. A context passes NULL for `context`. */
void *object_new(const Call *call, ObjectType type, size_t size, Object *context,
                 void (*clear)(void *object));

/* The live object behind a handle. Otherwise it fails the call and returns NULL. */
void *object_get(Call *call, const void *handle, ObjectType type);
/* The same, for an object that must share a context with `partner`, which may be NULL. */
void *object_get_with(Call *call, const void *handle, ObjectType type, const Object *partner);

void object_retain(Call *call, const void *handle, ObjectType type);
/* Returns the object if that was its last reference. */
void *object_release(Call *call, const void *handle, ObjectType type);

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
