#include "checker/api/core/core.h"

static const struct {
    const char *noun, *release;
    cl_int invalid;
} types[] = {
    [OBJECT_CONTEXT] = {"context", "clReleaseContext", CL_INVALID_CONTEXT},
    [OBJECT_QUEUE] = {"queue", "clReleaseCommandQueue", CL_INVALID_COMMAND_QUEUE},
    [OBJECT_BUFFER] = {"buffer", "clReleaseMemObject", CL_INVALID_MEM_OBJECT},
    [OBJECT_PROGRAM] = {"program", "clReleaseProgram", CL_INVALID_PROGRAM},
    [OBJECT_KERNEL] = {"kernel", "clReleaseKernel", CL_INVALID_KERNEL},
    [OBJECT_EVENT] = {"event", "clReleaseEvent", CL_INVALID_EVENT},
};

GPtrArray *all_objects;
static GHashTable *handles;

void objects_begin(void)
{
    all_objects = g_ptr_array_new();
    handles = g_hash_table_new(NULL, NULL);
}

void objects_report_leaks(void)
{
    PTR_EACH (const Object, object, all_objects) {
        const Call *owner = object->retained_by ? object->retained_by : object->made_by;
        if (object->references && !owner->is_trusted)
            call_report(owner, CERTAIN, KIND_LEAK,
                        "the %s that %s %s is never released\nEach needs its own %s, on every "
                        "path out of the function.",
                        types[object->type].noun, owner->name,
                        object->retained_by ? "retains" : "makes", types[object->type].release);
    }
}

void objects_end(void)
{
    for (size_t i = all_objects->len; i-- > 0;) {
        Object *object = all_objects->pdata[i];
        if (object->clear)
            object->clear(object);
        g_free(object);
    }
    g_ptr_array_unref(all_objects);
    g_hash_table_unref(handles);
}

void *object_new(const Call *call, ObjectType type, size_t size, Object *context,
                 void (*clear)(void *object))
{
    Object *object = g_malloc0(size);
    *object = (Object){.type = type,
                       .references = 1,
                       .context = context ? context : object,
                       .made_by = call,
                       .clear = clear};
    g_ptr_array_add(all_objects, object);
    g_hash_table_add(handles, object);
    return object;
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

/* On a real driver each of these is undefined: it may crash, or harm another object. */
static bool report_if_dangerous(const Call *call, const Object *object, ObjectType type)
{
    const char *noun = types[type].noun;
    if (!g_hash_table_contains(handles, object)) {
        call_report(call, CERTAIN, KIND_API_MISUSE,
                    "%s is given something that is no %s\nThe variable was never given a value, "
                    "or this is its address or a host array in place of the handle. Start every "
                    "handle at NULL, so that clean-up can tell what was made.",
                    call->name, noun);
    } else if (object->type != type) {
        call_report(call, CERTAIN, KIND_API_MISUSE, "%s is given a %s in place of a %s", call->name,
                    types[object->type].noun, noun);
    } else if (!object->references &&
               !(object->answers_queries && g_str_has_prefix(call->name, "clGet"))) {
        const bool twice = g_str_has_prefix(call->name, "clRelease");
        Evidence *entry =
            call_report(call, CERTAIN, KIND_API_MISUSE,
                        "%s is given this %s%s\nAfter its last release a handle points "
                        "to freed memory. That often "
                        "seems to work, until the driver puts something else there.",
                        call->name, noun, twice ? " a second time" : "");
        evidence_relate(entry, object->released_by->at, "after it was released here");
    } else {
        return false;
    }
    return true;
}

void *object_get(Call *call, const void *handle, ObjectType type)
{
    if (!handle) {
        call_refuse(call, types[type].invalid,
                    "the %s is NULL\nIt has not been made yet, or the call that makes it failed.",
                    types[type].noun);
        return NULL;
    }
    if (!report_if_dangerous(call, handle, type)) {
        require_alive(call, context_of(handle));
        return (void *)handle;
    }
    if (call->status == CL_SUCCESS)
        call->status = types[type].invalid;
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
    if (call->status == CL_SUCCESS) {
        object->references++;
        object->retained_by = call;
    }
}

void *object_release(Call *call, const void *handle, ObjectType type)
{
    /* Clean-up may release NULL: that is an error code and nothing worse. */
    if (!handle) {
        call->status = types[type].invalid;
        return NULL;
    }
    Object *object = object_get(call, handle, type);
    if (!object)
        return NULL;
    object->released_by = call;
    return --object->references == 0 ? object : NULL;
}
