/* The run in hand, and how a call ends. An OpenCL function checks its arguments with functions that
 * record the first error in call->status, and acts only if there was none. */
#pragma once

#include "checker/api/strict_driver.h"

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
