/* Finds the device that a selector names, and opens it. */
#include "kernels/runtime/runtime.h"

#include "common/opencl/device_list.h"

#include <stdio.h>
#include <string.h>

static bool open_device(RtDevice *device, cl_device_id id, const char *name, RtError *error)
{
    char action[sizeof device->name + 16];
    snprintf(action, sizeof action, "opening %s", name);

    cl_int status;
    cl_context context = clCreateContext(NULL, 1, &id, NULL, NULL, &status);
    if (!rt_check(status, action, error))
        return false;
    cl_command_queue queue = clCreateCommandQueue(context, id, 0, &status);
    const bool ok = rt_check(status, action, error) && rt_adopt(device, queue, error);
    if (queue)
        clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return ok;
}

static void describe_mismatch(const DeviceList *list, const char *selector, RtError *error)
{
    rt_fail(error, "no OpenCL device matches \"%s\". The devices are:", selector);
    size_t index = 0;
    for (size_t i = 0; i < list->count; i++) {
        const size_t used = strlen(error->text);
        if (!device_is_simulator(&list->devices[i]))
            snprintf(error->text + used, sizeof error->text - used, "\n  %zu  %s", index++,
                     list->devices[i].name);
    }
    if (index == 0)
        rt_fail(error, "no OpenCL device was found. `clbook doctor` says why.");
}

bool rt_open(RtDevice *device, const char *selector, RtError *error)
{
    *device = (RtDevice){0};
    DeviceList list;
    device_list_read(&list, NULL);
    size_t order[MOST_DEVICES];
    const size_t count = devices_select(list.devices, list.count, selector, order);
    if (count == 0)
        describe_mismatch(&list, selector ? selector : "", error);
    bool is_open = false;
    for (size_t i = 0; i < count && !is_open; i++)
        is_open = open_device(device, list.ids[order[i]], list.devices[order[i]].name, error);
    device_list_clear(&list);
    return is_open;
}

static bool describe_device(RtDevice *device, RtError *error)
{
    cl_device_type type = 0;
    const struct {
        cl_device_info name;
        size_t size;
        void *value;
    } queries[] = {
        {CL_DEVICE_NAME, sizeof device->name - 1, device->name},
        {CL_DEVICE_TYPE, sizeof type, &type},
        {CL_DEVICE_MAX_COMPUTE_UNITS, sizeof device->compute_units, &device->compute_units},
        {CL_DEVICE_GLOBAL_MEM_SIZE, sizeof device->memory_bytes, &device->memory_bytes},
        {CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof device->max_buffer_bytes, &device->max_buffer_bytes},
    };
    cl_int status = CL_SUCCESS;
    for (size_t i = 0; i < sizeof queries / sizeof queries[0] && status == CL_SUCCESS; i++)
        status =
            clGetDeviceInfo(device->id, queries[i].name, queries[i].size, queries[i].value, NULL);
    device->is_cpu = type & CL_DEVICE_TYPE_CPU && !(type & CL_DEVICE_TYPE_GPU);
    return rt_check(status, "asking about the device", error);
}

static bool ask_queue(cl_command_queue queue, cl_command_queue_info name, size_t size, void *value,
                      RtError *error)
{
    return rt_check(clGetCommandQueueInfo(queue, name, size, value, NULL), "asking about the queue",
                    error);
}

bool rt_adopt(RtDevice *device, cl_command_queue queue, RtError *error)
{
    *device = (RtDevice){0};
    cl_command_queue_properties properties;
    if (!ask_queue(queue, CL_QUEUE_DEVICE, sizeof device->id, &device->id, error) ||
        !ask_queue(queue, CL_QUEUE_CONTEXT, sizeof device->context, &device->context, error) ||
        !ask_queue(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, error) ||
        !describe_device(device, error))
        return false;
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return rt_fail(error, "the command queue must be an in-order one");

    device->queue = queue;
    clRetainCommandQueue(queue);
    clRetainContext(device->context);
    return true;
}

void rt_close(RtDevice *device)
{
    if (device->queue) {
        clFinish(device->queue);
        clReleaseCommandQueue(device->queue);
        clReleaseContext(device->context);
    }
    *device = (RtDevice){0};
}
