#include "common/opencl/device_list.h"

#include <stdlib.h>
#include <string.h>

static char *new_text(size_t size)
{
    char *text = calloc(size + 1, 1);
    if (!text)
        abort();
    return text;
}

/* What a driver says ends up on a terminal. */
static char *printable(char *text)
{
    for (char *c = text; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\x7f')
            *c = ' ';
    return text;
}

char *device_text(cl_device_id device, cl_device_info what)
{
    size_t size = 0;
    clGetDeviceInfo(device, what, 0, NULL, &size);
    char *text = new_text(size);
    clGetDeviceInfo(device, what, size, text, NULL);
    return printable(text);
}

static void add_device(DeviceList *list, cl_device_id id, char *platform)
{
    cl_device_type type = 0;
    cl_bool is_integrated = CL_FALSE;
    clGetDeviceInfo(id, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    clGetDeviceInfo(id, CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof is_integrated, &is_integrated, NULL);
    DeviceInfo device = {.name = device_text(id, CL_DEVICE_NAME),
                         .platform = platform,
                         .version = device_text(id, CL_DEVICE_VERSION),
                         .type = type & CL_DEVICE_TYPE_CPU   ? "cpu"
                                 : type & CL_DEVICE_TYPE_GPU ? "gpu"
                                                             : "accelerator",
                         .is_integrated = is_integrated};
    for (const DeviceInfo *other = list->devices; other < list->devices + list->count; other++)
        device.twin +=
            strcmp(other->name, device.name) == 0 && strcmp(other->platform, platform) == 0;
    list->ids[list->count] = id;
    list->devices[list->count++] = device;
}

static void add_platform(DeviceList *list, cl_platform_id platform, const char *only_platform)
{
    size_t size = 0;
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, 0, NULL, &size);
    char *name = new_text(size);
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, size, name, NULL);
    list->platforms[list->platform_count++] = printable(name);
    cl_device_id ids[MOST_DEVICES];
    cl_uint count = 0;
    if ((only_platform && strcmp(name, only_platform) != 0) ||
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MOST_DEVICES, ids, &count) != CL_SUCCESS)
        return;
    for (cl_uint i = 0; i < count && list->count < MOST_DEVICES; i++)
        add_device(list, ids[i], name);
}

void device_list_read(DeviceList *list, const char *only_platform)
{
    *list = (DeviceList){0};
    cl_platform_id platforms[MOST_DEVICES];
    cl_uint count = 0;
    if (clGetPlatformIDs(MOST_DEVICES, platforms, &count) != CL_SUCCESS)
        return;
    for (cl_uint i = 0; i < count && i < MOST_DEVICES; i++)
        add_platform(list, platforms[i], only_platform);
}

void device_list_clear(DeviceList *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->devices[i].name);
        free(list->devices[i].version);
    }
    for (size_t i = 0; i < list->platform_count; i++)
        free(list->platforms[i]);
    *list = (DeviceList){0};
}

cl_device_id device_find(const char *platform, const char *name, unsigned twin)
{
    DeviceList list;
    device_list_read(&list, platform);
    cl_device_id found = NULL;
    for (size_t i = 0; i < list.count && !found; i++)
        if (list.devices[i].twin == twin && (!*name || strcmp(list.devices[i].name, name) == 0))
            found = list.ids[i];
    device_list_clear(&list);
    return found;
}
