#include "checker/api/core/core.h"

#include <string.h>

/* Of each type, so that a stream of events does not push out the record of a buffer. */
enum { MOST_DESTROYED = 4096 };

static const struct {
    const char *noun, *release;
    cl_int invalid;
} types[] = {
    [OBJECT_CONTEXT] = {"context", "clReleaseContext", CL_INVALID_CONTEXT},
    [OBJECT_QUEUE] = {"queue", "clReleaseCommandQueue", CL_INVALID_COMMAND_QUEUE},
    [OBJECT_BUFFER] = {"buffer", "clReleaseMemObject", CL_INVALID_MEM_OBJECT},
    [OBJECT_IMAGE] = {"image", "clReleaseMemObject", CL_INVALID_MEM_OBJECT},
    [OBJECT_SAMPLER] = {"sampler", "clReleaseSampler", CL_INVALID_SAMPLER},
    [OBJECT_PROGRAM] = {"program", "clReleaseProgram", CL_INVALID_PROGRAM},
    [OBJECT_KERNEL] = {"kernel", "clReleaseKernel", CL_INVALID_KERNEL},
    [OBJECT_EVENT] = {"event", "clReleaseEvent", CL_INVALID_EVENT},
};

static GQueue objects, destroyed[G_N_ELEMENTS(types)];
static GHashTable *handles; /* NULL while the run's objects are being freed */

typedef struct {
    void(CL_CALLBACK *function)(void *handle, void *data);
    void *handle, *data;
} Destructor;

void objects_begin(void)
{
    handles = g_hash_table_new(NULL, NULL);
}

const GQueue *objects_all(void)
{
    return &objects;
}

const char *object_noun(ObjectType type)
{
    return types[type].noun;
}

const char *object_release_name(ObjectType type)
{
    return types[type].release;
}

void objects_report_leaks(void)
{
    for (const GList *node = objects.head; node; node = node->next) {
        const Object *object = node->data;
        const Call *owner = object->retained_by ? object->retained_by : object->made_by;
        if (object->references && !owner->is_trusted)
            call_report(owner, CERTAIN, KIND_LEAK,
                        "the %s that %s %s is never released\nEach needs its own %s, on every "
                        "path out of the function.",
                        types[object->type].noun, owner->name,
                        object->retained_by ? "retains" : "makes", types[object->type].release);
    }
}

static void forget(Object *object)
{
    if (object->methods->forget)
        object->methods->forget(object);
    g_queue_unlink(&objects, &object->link);
    g_slist_free_full(object->destructors, g_free);
    call_keep(&object->made_by, NULL);
    call_keep(&object->retained_by, NULL);
    call_keep(&object->released_by, NULL);
    g_free(object);
}

static bool is_alive(const Object *object)
{
    return object->references || object->holds;
}

void objects_end(void)
{
    g_clear_pointer(&handles, g_hash_table_unref);
    for (const GList *node = objects.tail; node; node = node->prev) {
        Object *object = node->data;
        if (is_alive(object) && object->methods->destroy)
            object->methods->destroy(object);
    }
    while (objects.tail)
        forget(objects.tail->data);
    for (size_t i = 0; i < G_N_ELEMENTS(destroyed); i++)
        g_queue_clear(&destroyed[i]);
}

void *object_new(const Call *call, ObjectType type, size_t size, Object *context,
                 const ObjectMethods *methods)
{
    Object *object = g_malloc0(size);
    *object = (Object){.dispatch = &strict_dispatch,
                       .type = type,
                       .references = 1,
                       .context = context ? object_hold(context) : object,
                       .last_used = call->number,
                       .methods = methods,
                       .link.data = object};
    call_keep(&object->made_by, call);
    g_queue_push_tail_link(&objects, &object->link);
    g_hash_table_add(handles, object);
    return object;
}

static void run_destructor(void *data)
{
    const Destructor *destructor = data;
    destructor->function(destructor->handle, destructor->data);
}

static void destroy_if_unused(Object *object)
{
    if (is_alive(object))
        return;
    if (!program_has_ended()) {
        g_autoptr(GSList) due = g_steal_pointer(&object->destructors);
        for (const GSList *node = due; node; node = node->next)
            strict_defer(run_destructor, node->data);
    }
    if (object->methods->destroy)
        object->methods->destroy(object);
    if (object->context != object)
        object_drop(object->context);
    /* Only a handle that the program once had can come back. */
    GQueue *kept = &destroyed[object->type];
    if (object->released_by) {
        g_queue_push_tail(kept, object);
        object = kept->length > MOST_DESTROYED ? g_queue_pop_head(kept) : NULL;
    }
    if (object) {
        g_hash_table_remove(handles, object);
        forget(object);
    }
}

void *object_hold(void *object)
{
    if (object)
        ((Object *)object)->holds++;
    return object;
}

void object_drop(void *object)
{
    if (!object || !handles)
        return;
    ((Object *)object)->holds--;
    destroy_if_unused(object);
}

cl_int object_add_destructor(Call *call, const void *handle, ObjectType type, void *function,
                             void *data)
{
    Object *object = object_get(call, handle, type);
    if (!function)
        call_refuse(call, CL_INVALID_VALUE, "the callback is NULL");
    const Destructor destructor = {function, object, data};
    if (object && call->status == CL_SUCCESS)
        object->destructors =
            g_slist_prepend(object->destructors, g_memdup2(&destructor, sizeof destructor));
    return call->status;
}

Context *context_of(const Object *object)
{
    return (Context *)object->context;
}

static void announce_loss(void *data)
{
    const Context *context = data;
    context->callback("CL_OUT_OF_RESOURCES: the device was reset, and the context is lost", NULL, 0,
                      context->callback_data);
}

void context_lose(Context *context)
{
    if (context->is_lost)
        return;
    context->is_lost = true;
    if (context->callback)
        strict_defer(announce_loss, g_memdup2(context, sizeof *context));
}

/* Fails a call that would give a lost context more to do. */
static void require_alive(Call *call, const Context *context)
{
    if (!context->is_lost || call->status != CL_SUCCESS ||
        !g_regex_match_simple("^cl(Create|Build|Enqueue|Flush|Finish)", call->name, 0, 0))
        return;
    call->status = CL_OUT_OF_RESOURCES;
    /* Clean-up may well wait or unmap, but nothing starts new work there on purpose. */
    if (g_regex_match_simple("^cl(Create|EnqueueNDRange|EnqueueWrite)", call->name, 0, 0))
        call_report(call, SUSPECTED, KIND_API_MISUSE,
                    "%s fails with CL_OUT_OF_RESOURCES, because its context is lost\nAfter a "
                    "reset, nothing that belongs to the old context works again. Release it all, "
                    "and start with a new context.",
                    call->name);
}

static const char *article(ObjectType type)
{
    return strchr("aeiou", types[type].noun[0]) ? "an" : "a";
}

/* On a real driver each of these is undefined: it may crash, or harm another object. */
static bool report_if_dangerous(const Call *call, Object *object, ObjectType type)
{
    const char *noun = types[type].noun;
    if (!g_hash_table_contains(handles, object)) {
        if (call->parameter) {
            call_report(call, CERTAIN, KIND_API_MISUSE,
                        "%s is given something that is no %s for `%s`\nA kernel cannot use the "
                        "host's arrays. Pass the address of a handle that a clCreate function "
                        "returned.",
                        call->name, noun, call->parameter);
            return true;
        }
        call_report(call, CERTAIN, KIND_API_MISUSE,
                    "%s is given something that is no %s\nThe variable was never given a value, "
                    "or this is its address or a host array in place of the handle. Start every "
                    "handle at NULL, so that clean-up can tell what was made.",
                    call->name, noun);
        return true;
    }
    if (types[object->type].invalid != types[type].invalid) {
        call_report(call, CERTAIN, KIND_API_MISUSE, "%s is given %s %s in place of %s %s",
                    call->name, article(object->type), types[object->type].noun, article(type),
                    noun);
        return true;
    }
    if (object->references)
        return false;
    const bool twice = g_str_has_prefix(call->name, "clRelease");
    if (object->is_lent && object->holds && !twice)
        return false;
    /* One early release is one fault, however many uses follow. */
    if (object->was_used_late)
        return true;
    object->was_used_late = true;
    Evidence *entry =
        call_report(call, CERTAIN, KIND_API_MISUSE,
                    "%s is given this %s%s\nAfter its last release a handle points to freed "
                    "memory. That often seems to work, until the driver puts something else there.",
                    call->name, noun, twice ? " a second time" : "");
    /* A new command may have the address of an event that has been forgotten. */
    if (object->released_by)
        evidence_relate(entry, object->released_by->at, "after it was released here");
    return true;
}

bool object_is(const void *handle, ObjectType type)
{
    return g_hash_table_contains(handles, handle) && ((const Object *)handle)->type == type;
}

void *object_get(Call *call, const void *handle, ObjectType type)
{
    Object *object = (Object *)handle;
    if (!object) {
        call->has_null_handle |= call->status == CL_SUCCESS;
        call_refuse(call, types[type].invalid,
                    "the %s is NULL\nIt has not been made yet, or the call that makes it failed.",
                    types[type].noun);
    } else if (report_if_dangerous(call, object, type)) {
        call->status = call->status ? call->status : types[type].invalid;
    } else if (object->type != type) {
        /* Buffers and images have one type of handle, so every driver tells them apart. */
        call_refuse(call, types[type].invalid, "this is %s %s, not %s %s", article(object->type),
                    types[object->type].noun, article(type), types[type].noun);
    } else {
        object->last_used = call->number;
        require_alive(call, context_of(object));
        return object;
    }
    return NULL;
}

void *object_get_with(Call *call, const void *handle, ObjectType type, const Object *partner)
{
    Object *object = object_get(call, handle, type);
    if (object && partner && object->context != partner->context)
        call_refuse(call, CL_INVALID_CONTEXT, "the %s and the %s belong to different contexts",
                    types[type].noun, types[partner->type].noun);
    return object;
}

void object_retain(Call *call, const void *handle, ObjectType type)
{
    Object *object = object_get(call, handle, type);
    if (object && call->status == CL_SUCCESS) {
        object->references++;
        call_keep(&object->retained_by, call);
    }
}

void object_release(Call *call, const void *handle, ObjectType type)
{
    /* Clean-up may release NULL: that is an error code and nothing worse. */
    if (!handle)
        call->status = types[type].invalid;
    Object *object = handle ? object_get(call, handle, type) : NULL;
    if (!object)
        return;
    call_keep(&object->released_by, call);
    object->references--;
    destroy_if_unused(object);
}
