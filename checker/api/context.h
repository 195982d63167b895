/* Contexts. */
#pragma once

#include "checker/api/object.h"

typedef void(CL_CALLBACK *ContextCallback)(const char *, const void *, size_t, void *);

typedef struct {
    Object object;
    cl_device_id device;
    ContextCallback callback;
    void *callback_data;
    bool is_doomed;      /* the timeline has come to a reset of its device */
    const Call *lost_in; /* the command whose failure showed that to the host */
} Context;

Context *context_of(const Object *object);
/* Tells the context's callback, the first time. */
void context_lose(Context *context, const Call *command);
/* Fails a call that would give a lost context more to do. */
void context_require_alive(Call *call, const Context *context);

/* The device of any object's context. */
cl_device_id device_of(const Object *object);
