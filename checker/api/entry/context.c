/* Contexts. */
#include "checker/api/entry/entry.h"

static cl_platform_id platform_among(Call *call, const cl_context_properties *properties)
{
    cl_platform_id platform = NULL;
    bool has_sync = false;
    for (; properties && properties[0] && call->status == CL_SUCCESS; properties += 2) {
        if (properties[0] == CL_CONTEXT_PLATFORM && !platform) {
            platform = (cl_platform_id)properties[1];
            platform_require(call, platform);
        } else if (properties[0] == CL_CONTEXT_INTEROP_USER_SYNC && !has_sync) {
            has_sync = true;
        } else {
            call_refuse(call, CL_INVALID_PROPERTY,
                        "a property is unknown, or comes twice\nThe list holds pairs, and ends "
                        "with 0.");
        }
    }
    return platform;
}

static void context_destroy(void *object)
{
    Context *context = object;
    g_ptr_array_unref(context->devices);
    g_free(context->properties.items);
}

static cl_context make_context(Call *call, const cl_context_properties *properties, cl_uint count,
                               const cl_device_id *devices, ContextCallback callback, void *data)
{
    static const ObjectMethods methods = {.destroy = context_destroy};
    if (data && !callback)
        call_refuse(call, CL_INVALID_VALUE, "there is data for a callback, but no callback");
    if (call->status != CL_SUCCESS)
        return NULL;
    Context *context = object_new(call, OBJECT_CONTEXT, sizeof *context, NULL, &methods);
    context->devices = g_ptr_array_new();
    for (cl_uint i = 0; i < count; i++)
        if (!g_ptr_array_find(context->devices, devices[i], NULL))
            g_ptr_array_add(context->devices, devices[i]);
    context->properties = properties_copy(call, properties);
    context->callback = callback;
    context->callback_data = data;
    return (cl_context)context;
}

ENTRY_POINT(cl_context, clCreateContext, const cl_context_properties *properties, cl_uint count,
            const cl_device_id *devices, ContextCallback callback, void *data, cl_int *error)
{
    BEGIN_CALL(call);
    cl_platform_id platform = platform_among(call, properties);
    if (!devices || count == 0) {
        call_refuse(call, CL_INVALID_VALUE, "the list of devices is empty");
        return call_result(call, NULL, error);
    }
    for (cl_uint i = 0; i < count && call->status == CL_SUCCESS; i++)
        device_require_usable(call, platform, devices[i]);
    return call_result(call, make_context(call, properties, count, devices, callback, data), error);
}

ENTRY_POINT(cl_context, clCreateContextFromType, const cl_context_properties *properties,
            cl_device_type type, ContextCallback callback, void *data, cl_int *error)
{
    BEGIN_CALL(call);
    cl_device_id device = device_of_type(call, platform_among(call, properties), type);
    device_require_usable(call, NULL, device);
    return call_result(call, make_context(call, properties, 1, &device, callback, data), error);
}

ENTRY_POINT(cl_int, clSetContextDestructorCallback, cl_context context,
            void(CL_CALLBACK *function)(cl_context, void *), void *data)
{
    BEGIN_CALL(call);
    callbacks_watch();
    return object_add_destructor(call, context, OBJECT_CONTEXT, function, data);
}

ENTRY_POINT(cl_int, clGetContextInfo, cl_context handle, cl_context_info name, size_t room,
            void *value, size_t *size)
{
    BEGIN_CALL(call);
    const Context *context = object_get(call, handle, OBJECT_CONTEXT);
    if (!context)
        return call->status;
    const Query query = {room, value, size};
    switch (name) {
    case CL_CONTEXT_REFERENCE_COUNT:
        return ANSWER(call, query, cl_uint, context->object.references);
    case CL_CONTEXT_NUM_DEVICES:
        return ANSWER(call, query, cl_uint, context->devices->len);
    case CL_CONTEXT_DEVICES:
        return call_answer(call, query, context->devices->pdata,
                           context->devices->len * sizeof(cl_device_id));
    case CL_CONTEXT_PROPERTIES:
        return call_answer_properties(call, query, context->properties);
    default:
        return call_forwarded(call, CL_INVALID_VALUE);
    }
}
