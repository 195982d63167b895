#include "checker/api/platform.h"

#include "checker/api/backend.h"
#include "checker/api/handlers.h"
#include "checker/api/hostmemory.h"
#include "checker/api/machine.h"
#include "checker/api/trace.h"

#include <CL/cl_ext.h>
#include <string.h>

cl_device_id trace_device(void)
{
    return machine_given_device();
}

size_t device_max_group_size(void)
{
    return trace_setting("max_group_size", PORTABLE_GROUP_SIZE);
}

size_t device_local_bytes(void)
{
    return trace_setting("local_bytes", PORTABLE_LOCAL_BYTES);
}

size_t device_max_buffer_bytes(void)
{
    return trace_setting("max_buffer_bytes", 128 << 20);
}

void device_require(Call *call, cl_device_id device)
{
    if (!machine_device(device))
        call_refuse(call, CL_INVALID_DEVICE,
                    "this is not a device\nWhere a call takes a list of devices, pass the address "
                    "of the handle; elsewhere, the handle itself.");
}

static const json_t *platform_require(Call *call, cl_platform_id handle)
{
    const json_t *platform = machine_platform(handle);
    if (!platform)
        call_refuse(call, CL_INVALID_PLATFORM,
                    "this is not a platform\nOnly clGetPlatformIDs gives one. Did it succeed, and "
                    "fill this element of the list?");
    return platform;
}

/* What a made-up machine answers by design is no evidence against the student. */
static void fail_by_design(Call *call, cl_int error)
{
    if (call->status == CL_SUCCESS)
        call->status = error;
}

void device_require_usable(Call *call, cl_platform_id platform, cl_device_id device)
{
    device_require(call, device);
    if (platform && platform_require(call, platform) != machine_platform_of(device))
        call_refuse(call, CL_INVALID_DEVICE, "the device belongs to another platform");
    if (json_flag(machine_device(device), "busy"))
        fail_by_design(call, CL_DEVICE_NOT_AVAILABLE);
}

static GPtrArray *devices_of_type(Call *call, cl_platform_id handle, cl_device_type type)
{
    const json_t *platform = platform_require(call, handle);
    GPtrArray *found = machine_devices(platform, type);
    fail_by_design(call, json_whole(platform, "error"));
    if (found->len == 0 && machine_is_made_up())
        fail_by_design(call, CL_DEVICE_NOT_FOUND);
    if (found->len == 0)
        call_refuse(call, CL_DEVICE_NOT_FOUND,
                    "it asks for a %s, and this platform has none\nUse the device that your "
                    "function was given: the caller has chosen it already.",
                    type & CL_DEVICE_TYPE_GPU ? "GPU" : "device of another type");
    return found;
}

cl_device_id device_of_type(Call *call, cl_platform_id platform, cl_device_type type)
{
    g_autoptr(GPtrArray) found = devices_of_type(call, platform, type);
    return call->status == CL_SUCCESS ? found->pdata[0] : NULL;
}

static cl_int answer_list(Call *call, const GPtrArray *found, cl_uint room, void *list,
                          cl_uint *count)
{
    if (list ? room == 0 : !count)
        call_refuse(call, CL_INVALID_VALUE,
                    "there is no room for the answer\nTo count, pass 0, NULL and the count's "
                    "address. To fetch, pass the list's length and the list.");
    const size_t bytes = list ? MIN(room, found->len) * sizeof(void *) : 0;
    host_require(call, (Range){list, bytes});
    if (call->status != CL_SUCCESS)
        return call->status;
    if (bytes)
        memcpy(list, found->pdata, bytes);
    if (count)
        *count = found->len;
    return CL_SUCCESS;
}

TRACED(cl_int, clGetPlatformIDs, cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    TRACE(call);
    if (trace_setting("starts_with_platforms", 0))
        handlers_start_driver(call);
    const json_t *all = json_object_get(machine(), "platforms");
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(all); i++)
        g_ptr_array_add(found, json_array_get(all, i));
    fail_by_design(call, json_whole(machine(), "error"));
    if (found->len == 0 && call->status == CL_SUCCESS) {
        call->status = CL_PLATFORM_NOT_FOUND_KHR;
        /* Both loaders set the count. A driver that fails need not. */
        if (count)
            *count = 0;
    }
    return answer_list(call, found, room, platforms, count);
}

TRACED(cl_int, clGetDeviceIDs, cl_platform_id platform, cl_device_type type, cl_uint room,
       cl_device_id *devices, cl_uint *count)
{
    TRACE(call);
    handlers_start_driver(call);
    g_autoptr(GPtrArray) found = devices_of_type(call, platform, type);
    return answer_list(call, found, room, devices, count);
}

TRACED(cl_int, clGetPlatformInfo, cl_platform_id handle, cl_platform_info name, size_t room,
       void *value, size_t *size)
{
    TRACE(call);
    call->is_info_query = true;
    const json_t *platform = platform_require(call, handle);
    if (call->status != CL_SUCCESS)
        return call->status;
    if (name == CL_PLATFORM_NAME && machine_is_made_up())
        return call_answer_text(call, (Query){room, value, size}, json_text(platform, "name"));
    return call_forwarded(call, clGetPlatformInfo(backend.platform, name, room, value, size));
}

TRACED(cl_int, clGetDeviceInfo, cl_device_id device, cl_device_info name, size_t room, void *value,
       size_t *size)
{
    TRACE(call);
    call->is_info_query = name >= CL_DEVICE_NAME && name <= CL_DEVICE_VERSION;
    device_require(call, device);
    if (call->status != CL_SUCCESS)
        return call->status;
    const Query query = {room, value, size};
    const size_t most = device_max_group_size();
    const json_t *described = machine_device(device);
    if (name == CL_DEVICE_NAME && machine_is_made_up())
        return call_answer_text(call, query, json_text(described, "name"));
    if (name == CL_DRIVER_VERSION && *json_text(described, "driver"))
        return call_answer_text(call, query, json_text(described, "driver"));
    switch (name) {
    case CL_DEVICE_PLATFORM:
        return ANSWER(call, query, const void *, machine_platform_of(device));
    case CL_DEVICE_TYPE:
        return ANSWER(call, query, cl_device_type, json_whole(described, "type"));
    case CL_DEVICE_AVAILABLE:
        return ANSWER(call, query, cl_bool, !json_flag(described, "busy"));
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
        return ANSWER(call, query, size_t, most);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return call_answer(call, query, (size_t[]){most, most, most}, 3 * sizeof(size_t));
    case CL_DEVICE_LOCAL_MEM_SIZE:
        return ANSWER(call, query, cl_ulong, device_local_bytes());
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
        return ANSWER(call, query, cl_ulong, device_max_buffer_bytes());
    case CL_DEVICE_QUEUE_ON_HOST_PROPERTIES:
        return ANSWER(call, query, cl_command_queue_properties,
                      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE);
    case CL_DEVICE_SVM_CAPABILITIES:
        return ANSWER(call, query, cl_device_svm_capabilities, 0);
    case CL_DEVICE_IMAGE_SUPPORT:
        return ANSWER(call, query, cl_bool, CL_FALSE);
    default:
        return call_forwarded(call, clGetDeviceInfo(backend.device, name, room, value, size));
    }
}

TRACED(cl_int, clRetainDevice, cl_device_id device)
{
    TRACE(call);
    device_require(call, device);
    return call->status;
}

TRACED(cl_int, clReleaseDevice, cl_device_id device)
{
    TRACE(call);
    device_require(call, device);
    return call->status;
}

TRACED(cl_int, clUnloadPlatformCompiler, cl_platform_id platform)
{
    TRACE(call);
    platform_require(call, platform);
    return call->status;
}
