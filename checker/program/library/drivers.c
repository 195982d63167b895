#include "checker/program/library/library.h"

#include "common/opencl/device_list.h"

/* The strict driver's own calls of OpenCL end at the trampolines below. Through the loader they
 * would come back to the strict driver. */
static cl_icd_dispatch backend_table;

static const cl_icd_dispatch *dispatch_table(void)
{
    return &backend_table;
}

DEFINE_TRAMPOLINES()

/* The one trampoline that is exported is the loader's way in. */
__attribute__((constructor)) static void open_the_door(void)
{
    backend_table.clGetExtensionFunctionAddress = library_function;
}

/* Fills the table, and returns NULL or what went wrong. */
static char *load(const char *path, cl_icd_dispatch *table)
{
    void *library = dlopen(path, RTLD_NOW);
    if (!library)
        return g_strdup(dlerror());
    __typeof__(clGetExtensionFunctionAddress) *find =
        dlsym(library, "clGetExtensionFunctionAddress");
    __typeof__(clGetPlatformIDs) *list = find ? find("clIcdGetPlatformIDsKHR") : NULL;
    cl_platform_id platform;
    if (!list || list(1, &platform, NULL) != CL_SUCCESS)
        return g_strdup_printf("%s offers no platform", path);
    *table = **(const cl_icd_dispatch **)platform;
    table->clGetPlatformIDs = list;
    table->clGetExtensionFunctionAddress = library_function;
    return NULL;
}

char *drivers_open_backend(void)
{
    const RealDevice *device = settings.device;
    if (settings.simulator)
        return load(settings.simulator, &backend_table)
                   ?: backend_open("OpenCL Workbook", "", 0, settings.simulator);
    return load(device->library, &backend_table)
               ?: backend_open(device->platform, device->name, device->twin, NULL);
}

cl_device_id drivers_open_device(cl_icd_dispatch *table)
{
    const RealDevice *wanted = settings.device;
    g_autofree char *trouble = wanted ? load(wanted->library, table) : NULL;
    if (!wanted || trouble)
        return NULL;
    /* The search goes through the trampolines too. */
    const cl_icd_dispatch simulator = backend_table;
    backend_table = *table;
    cl_device_id device = device_find(wanted->platform, wanted->name, wanted->twin);
    backend_table = simulator;
    return device;
}

void *buffer_read(const Buffer *buffer)
{
    void *bytes = g_malloc(buffer->size);
    clEnqueueReadBuffer(backend.queue, buffer->real, CL_TRUE, 0, buffer->size, bytes, 0, NULL,
                        NULL);
    return bytes;
}

void buffer_write(const Buffer *buffer, const void *bytes)
{
    clEnqueueWriteBuffer(backend.queue, buffer->real, CL_TRUE, 0, buffer->size, bytes, 0, NULL,
                         NULL);
}
