/* Handles and their reference counts. */
#pragma once

#include "checker/api/core/call.h"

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
