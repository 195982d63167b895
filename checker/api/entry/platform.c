/* The platforms and devices of the configuration's machine. */
#include "checker/dispatch/opencl.h"

#include "checker/api/entry/entry.h"

const FakePlatform *platform_of(cl_device_id handle)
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
const FakePlatform *platform_require(Call *call, cl_platform_id handle)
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

void device_require_in(Call *call, const Object *object, cl_device_id device)
{
    device_require(call, device);
    if (object && !g_ptr_array_find(context_of(object)->devices, device, NULL))
        call_refuse(call, CL_INVALID_DEVICE, "the context was made for another device");
}

void devices_require_in(Call *call, const Object *object, cl_uint count,
                        const cl_device_id *devices)
{
    if ((count == 0) != (devices == NULL))
        call_refuse(call, CL_INVALID_VALUE, "the list of devices and its length disagree");
    for (cl_uint i = 0; devices && i < count && call->status == CL_SUCCESS; i++)
        device_require_in(call, object, devices[i]);
}

static GPtrArray *devices_of_type(Call *call, cl_platform_id handle, cl_device_type type)
{
    const FakePlatform *platform = platform_require(call, handle);
    GPtrArray *found = g_ptr_array_new();
    if (!platform)
        return found;
    if (type != CL_DEVICE_TYPE_ALL && (!type || type >= 2 * CL_DEVICE_TYPE_CUSTOM))
        call_refuse(call, CL_INVALID_DEVICE_TYPE, "the type is none of the CL_DEVICE_TYPE_ values");
    LIST_EACH (device, platform->devices)
        if (type &
            (device->type | (device == platform->devices.items ? CL_DEVICE_TYPE_DEFAULT : 0)))
            g_ptr_array_add(found, device);
    fail_by_design(call, platform->error);
    if (found->len == 0 && driver.config->machine.is_on)
        fail_by_design(call, CL_DEVICE_NOT_FOUND);
    if (found->len == 0 && driver.config->is_whole_program)
        call_refuse(call, CL_DEVICE_NOT_FOUND, "this platform has no device of that type");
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
    if (call->status == CL_DEVICE_NOT_FOUND && count && driver.config->is_whole_program)
        *count = 0;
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
    const Query query = {room, value, size};
    if (name == CL_PLATFORM_NAME && platform->name)
        return call_answer_text(call, query, platform->name);
    if (name == CL_PLATFORM_EXTENSIONS)
        return call_answer_text(call, query, "cl_khr_icd");
    if (name == CL_PLATFORM_EXTENSIONS_WITH_VERSION)
        return call_answer(call, query, &(cl_name_version){CL_MAKE_VERSION(1, 0, 0), "cl_khr_icd"},
                           sizeof(cl_name_version));
    if (name == CL_PLATFORM_HOST_TIMER_RESOLUTION)
        return ANSWER(call, query, cl_ulong, 0);
    return call_forwarded(call, clGetPlatformInfo(backend.platform, name, room, value, size));
}

ENTRY_POINT(cl_int, clUnloadPlatformCompiler, cl_platform_id platform)
{
    BEGIN_CALL(call);
    platform_require(call, platform);
    return call->status;
}

ENTRY_POINT(cl_int, clUnloadCompiler, void)
{
    BEGIN_CALL(call);
    return call->status;
}

static void *extension_function(const char *name)
{
    if (g_strcmp0(name, "clIcdGetPlatformIDsKHR") == 0)
        return (void *)strict_dispatch.clGetPlatformIDs;
    if (g_strcmp0(name, "clGetKernelSubGroupInfoKHR") == 0)
        return (void *)strict_dispatch.clGetKernelSubGroupInfo;
    return NULL;
}

ENTRY_POINT(void *, clGetExtensionFunctionAddress, const char *name)
{
    return extension_function(name);
}

ENTRY_POINT(void *, clGetExtensionFunctionAddressForPlatform, cl_platform_id platform,
            const char *name)
{
    BEGIN_CALL(call);
    call->is_info_query = true;
    return platform_require(call, platform) ? extension_function(name) : NULL;
}
