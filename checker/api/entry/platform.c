/* The platforms and devices of the configuration's machine, and their limits. */
#include "checker/api/entry/entry.h"

#include <CL/cl_ext.h>

enum { MAX_BUFFER_BYTES = 128 << 20 };

DeviceLimits device_limits(void)
{
    const DeviceLimits set = driver.config->limits;
    const size_t group = set.max_group_size ? set.max_group_size : PORTABLE_GROUP_SIZE;
    return (DeviceLimits){
        .max_group_size = group,
        .kernel_max_group_size = set.kernel_max_group_size ? set.kernel_max_group_size : group,
        .local_bytes = set.local_bytes ? set.local_bytes : PORTABLE_LOCAL_BYTES,
        .max_buffer_bytes = set.max_buffer_bytes ? set.max_buffer_bytes : MAX_BUFFER_BYTES,
    };
}

/* NULL if the handle is no device. */
static const FakePlatform *platform_of(cl_device_id handle)
{
    LIST_EACH (platform, driver.config->machine.platforms)
        LIST_EACH (device, platform->devices)
            if (handle == (cl_device_id)device)
                return platform;
    return NULL;
}

void device_require(Call *call, cl_device_id device)
{
    if (!platform_of(device))
        call_refuse(call, CL_INVALID_DEVICE,
                    "this is not a device\nWhere a call takes a list of devices, pass the address "
                    "of the handle; elsewhere, the handle itself.");
}

/* A NULL handle is the first platform, as under ocl-icd. */
static const FakePlatform *platform_require(Call *call, cl_platform_id handle)
{
    LIST_EACH (platform, driver.config->machine.platforms)
        if (!handle || handle == (cl_platform_id)platform)
            return platform;
    call_refuse(call, CL_INVALID_PLATFORM,
                "this is not a platform\nOnly clGetPlatformIDs gives one. Did it succeed, and "
                "fill this element of the list?");
    return NULL;
}

/* What a fake machine answers by design is no evidence against the program. */
static void fail_by_design(Call *call, cl_int error)
{
    if (call->status == CL_SUCCESS)
        call->status = error;
}

void device_require_usable(Call *call, cl_platform_id platform, cl_device_id device)
{
    device_require(call, device);
    if (platform && platform_require(call, platform) != platform_of(device))
        call_refuse(call, CL_INVALID_DEVICE, "the device belongs to another platform");
    if (platform_of(device) && ((const FakeDevice *)device)->is_busy)
        fail_by_design(call, CL_DEVICE_NOT_AVAILABLE);
}

static GPtrArray *devices_of_type(Call *call, cl_platform_id handle, cl_device_type type)
{
    const FakePlatform *platform = platform_require(call, handle);
    GPtrArray *found = g_ptr_array_new();
    if (!platform)
        return found;
    LIST_EACH (device, platform->devices)
        if (type &
            (device->type | (device == platform->devices.items ? CL_DEVICE_TYPE_DEFAULT : 0)))
            g_ptr_array_add(found, device);
    fail_by_design(call, platform->error);
    if (found->len == 0 && driver.config->machine.is_on)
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

ENTRY_POINT(cl_int, clGetPlatformIDs, cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    BEGIN_CALL(call);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    LIST_EACH (platform, driver.config->machine.platforms)
        g_ptr_array_add(found, platform);
    fail_by_design(call, driver.config->machine.error);
    if (found->len == 0 && call->status == CL_SUCCESS) {
        call->status = CL_PLATFORM_NOT_FOUND_KHR;
        /* Both loaders set the count. A driver that fails need not. */
        if (count)
            *count = 0;
    }
    return answer_list(call, found, room, platforms, count);
}

ENTRY_POINT(cl_int, clGetDeviceIDs, cl_platform_id platform, cl_device_type type, cl_uint room,
            cl_device_id *devices, cl_uint *count)
{
    BEGIN_CALL(call);
    g_autoptr(GPtrArray) found = devices_of_type(call, platform, type);
    return answer_list(call, found, room, devices, count);
}

ENTRY_POINT(cl_int, clGetPlatformInfo, cl_platform_id handle, cl_platform_info name, size_t room,
            void *value, size_t *size)
{
    BEGIN_CALL(call);
    call->is_info_query = true;
    const FakePlatform *platform = platform_require(call, handle);
    if (call->status != CL_SUCCESS)
        return call->status;
    if (name == CL_PLATFORM_NAME && platform->name)
        return call_answer_text(call, (Query){room, value, size}, platform->name);
    return call_forwarded(call, clGetPlatformInfo(backend.platform, name, room, value, size));
}

ENTRY_POINT(cl_int, clGetDeviceInfo, cl_device_id device, cl_device_info name, size_t room,
            void *value, size_t *size)
{
    BEGIN_CALL(call);
    call->is_info_query = name >= CL_DEVICE_NAME && name <= CL_DEVICE_VERSION;
    device_require(call, device);
    if (call->status != CL_SUCCESS)
        return call->status;
    const Query query = {room, value, size};
    const DeviceLimits limits = device_limits();
    const size_t most = limits.max_group_size;
    const FakeDevice *described = (const FakeDevice *)device;
    if (name == CL_DEVICE_NAME && described->name)
        return call_answer_text(call, query, described->name);
    if (name == CL_DRIVER_VERSION && described->driver)
        return call_answer_text(call, query, described->driver);
    switch (name) {
    case CL_DEVICE_PLATFORM:
        return ANSWER(call, query, const void *, platform_of(device));
    case CL_DEVICE_TYPE:
        return ANSWER(call, query, cl_device_type, described->type);
    case CL_DEVICE_AVAILABLE:
        return ANSWER(call, query, cl_bool, !described->is_busy);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
        return ANSWER(call, query, size_t, most);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return call_answer(call, query, (size_t[]){most, most, most}, 3 * sizeof(size_t));
    case CL_DEVICE_LOCAL_MEM_SIZE:
        return ANSWER(call, query, cl_ulong, limits.local_bytes);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
        return ANSWER(call, query, cl_ulong, limits.max_buffer_bytes);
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

ENTRY_POINT(cl_int, clRetainDevice, cl_device_id device)
{
    BEGIN_CALL(call);
    device_require(call, device);
    return call->status;
}

ENTRY_POINT(cl_int, clReleaseDevice, cl_device_id device)
{
    BEGIN_CALL(call);
    device_require(call, device);
    return call->status;
}

ENTRY_POINT(cl_int, clUnloadPlatformCompiler, cl_platform_id platform)
{
    BEGIN_CALL(call);
    platform_require(call, platform);
    return call->status;
}
