/* Contexts. */
#include "checker/api/entry/entry.h"

static cl_platform_id platform_among(Call *call, const cl_context_properties *properties)
{
    cl_platform_id platform = NULL;
    for (; properties && properties[0] && call->status == CL_SUCCESS; properties += 2) {
        if (properties[0] == CL_CONTEXT_PLATFORM)
            platform = (cl_platform_id)properties[1];
        else if (properties[0] != CL_CONTEXT_INTEROP_USER_SYNC)
            call_refuse(call, CL_INVALID_PROPERTY,
                        "a property is unknown\nThe list holds pairs, and ends with 0.");
    }
    return platform;
}

static cl_context make_context(const Call *call, cl_device_id device, ContextCallback callback,
                               void *data, cl_int *error)
{
    if (call->status != CL_SUCCESS)
        return call_result(call, NULL, error);
    Context *context = object_new(call, OBJECT_CONTEXT, sizeof *context, NULL, NULL);
    context->device = device;
    context->callback = callback;
    context->callback_data = data;
    return call_result(call, context, error);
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
    return make_context(call, devices[0], callback, data, error);
}

ENTRY_POINT(cl_context, clCreateContextFromType, const cl_context_properties *properties,
            cl_device_type type, ContextCallback callback, void *data, cl_int *error)
{
    BEGIN_CALL(call);
    cl_device_id device = device_of_type(call, platform_among(call, properties), type);
    device_require_usable(call, NULL, device);
    return make_context(call, device, callback, data, error);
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
        return ANSWER(call, query, cl_uint, 1);
    case CL_CONTEXT_DEVICES:
        return ANSWER(call, query, cl_device_id, context->device);
    case CL_CONTEXT_PROPERTIES:
        return call_answer(call, query, NULL, 0);
    default:
        return call_forwarded(call, CL_INVALID_VALUE);
    }
}
