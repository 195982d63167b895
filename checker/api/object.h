/* Handles and their reference counts. An object's memory stays until the job ends, so a handle
 * that is used too late is recognised, not followed. */
#pragma once

#include "checker/api/call.h"

typedef enum {
    OBJECT_CONTEXT,
    OBJECT_QUEUE,
    OBJECT_BUFFER,
    OBJECT_PROGRAM,
    OBJECT_KERNEL,
    OBJECT_EVENT,
} ObjectType;

/* The first member of every kind of object. */
typedef struct Object {
    ObjectType type;
    unsigned references;
    struct Object *context;
    const Call *made_by, *retained_by, *released_by;
    bool answers_queries; /* even once released, as an event does for its callback */
    void (*clear)(void *object);
} Object;

void objects_begin(void);
void objects_report_leaks(void);
void objects_end(void);
/* Every object so far, in the order of making. */
const GPtrArray *objects_all(void);

/* Zeroed, with one reference. `clear` may be NULL. A context passes NULL for `context`. */
void *object_new(const Call *call, ObjectType type, size_t size, Object *context,
                 void (*clear)(void *object));

/* The live object behind a handle. Otherwise it fails the call and returns NULL. */
void *object_get(Call *call, const void *handle, ObjectType type);
/* The same, for an object that must share a context with `partner`, which may be NULL. */
void *object_get_with(Call *call, const void *handle, ObjectType type, const Object *partner);

cl_int object_retain(Call *call, const void *handle, ObjectType type);
/* Returns the object if that was its last reference. */
void *object_release(Call *call, const void *handle, ObjectType type);
