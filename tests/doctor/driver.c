/* A made-up OpenCL driver. What it does depends on the name of the copy that was loaded:
 * lib{gpu,igpu,cpu,wrong,narrow,empty,rusticl,hang,crash}.so. It can run only the probe's kernel.
 */
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

static cl_icd_dispatch dispatch;
/* The one object, which serves as every kind of handle. */
static cl_icd_dispatch *object = &dispatch;

static const char *role(void)
{
    static char name[32];
    Dl_info place;
    dladdr(&object, &place);
    const char *slash = strrchr(place.dli_fname, '/');
    sscanf(slash ? slash + 1 : place.dli_fname, "lib%31[a-z]", name);
    return name;
}

static bool plays(const char *name)
{
    return strcmp(role(), name) == 0;
}

static cl_int give(const void *answer, size_t size, size_t room, void *value, size_t *size_ret)
{
    if (value && room < size)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, answer, size);
    if (size_ret)
        *size_ret = size;
    return CL_SUCCESS;
}

static cl_int platform_info(cl_platform_id platform, cl_platform_info what, size_t size,
                            void *value, size_t *size_ret)
{
    const char *text = what == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd"
                       : what == CL_PLATFORM_VERSION  ? "OpenCL 1.2 made up"
                                                      : role();
    return give(text, strlen(text) + 1, size, value, size_ret);
}

static bool variable_is(const char *name, const char *wanted)
{
    const char *value = getenv(name);
    return value && strcmp(value, wanted) == 0;
}

static cl_int device_ids(cl_platform_id platform, cl_device_type type, cl_uint room,
                         cl_device_id *devices, cl_uint *count)
{
    const bool none = plays("empty") || (plays("gpu") && variable_is("CUDA_VISIBLE_DEVICES", "")) ||
                      (plays("rusticl") && !variable_is("RUSTICL_ENABLE", "iris"));
    if (count)
        *count = !none;
    if (devices && !none)
        devices[0] = (void *)&object;
    return none ? CL_DEVICE_NOT_FOUND : CL_SUCCESS;
}

static cl_int device_info(cl_device_id device, cl_device_info what, size_t size, void *value,
                          size_t *size_ret)
{
    const cl_device_type type = plays("cpu") ? CL_DEVICE_TYPE_CPU : CL_DEVICE_TYPE_GPU;
    const cl_uint number = what == CL_DEVICE_VENDOR_ID ? 0x10de : plays("igpu");
    if (what == CL_DEVICE_TYPE)
        return give(&type, sizeof type, size, value, size_ret);
    if (what == CL_DEVICE_VENDOR_ID || what == CL_DEVICE_HOST_UNIFIED_MEMORY)
        return give(&number, sizeof number, size, value, size_ret);
    if (what == CL_DEVICE_SINGLE_FP_CONFIG || what == CL_DEVICE_IMAGE_SUPPORT)
        return CL_INVALID_VALUE;
    char name[64];
    return give(name, snprintf(name, sizeof name, "Toy-%s", role()) + 1, size, value, size_ret);
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                          size_t size, void *host, cl_uint waits, const cl_event *list,
                          cl_event *event)
{
    for (cl_uint i = 0; i < size / sizeof i; i++)
        ((cl_uint *)host)[i] = i * i + !plays("wrong");
    return CL_SUCCESS;
}

static cl_int group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info what,
                         size_t size, void *value, size_t *size_ret)
{
    const size_t limit = plays("narrow") ? 32 : 256;
    return give(&limit, sizeof limit, size, value, size_ret);
}

#define MAKES(type, name, ...)                    \
    static type name(__VA_ARGS__, cl_int *status) \
    {                                             \
        *status = CL_SUCCESS;                     \
        return (void *)&object;                   \
    }
#define SUCCEEDS(name, ...)         \
    static cl_int name(__VA_ARGS__) \
    {                               \
        return CL_SUCCESS;          \
    }

MAKES(cl_context, new_context, const cl_context_properties *properties, cl_uint count,
      const cl_device_id *devices, void (*notify)(const char *, const void *, size_t, void *),
      void *data)
MAKES(cl_command_queue, new_queue, cl_context context, cl_device_id device, cl_bitfield flags)
MAKES(cl_program, new_program, cl_context context, cl_uint count, const char **texts,
      const size_t *lengths)
MAKES(cl_kernel, new_kernel, cl_program program, const char *name)
MAKES(cl_mem, new_buffer, cl_context context, cl_mem_flags flags, size_t size, void *host)
SUCCEEDS(build, cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
         void (*notify)(cl_program, void *), void *data)
SUCCEEDS(set_argument, cl_kernel kernel, cl_uint index, size_t size, const void *value)
SUCCEEDS(launch, cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
         const size_t *global, const size_t *local, cl_uint waits, const cl_event *list,
         cl_event *event)

static cl_icd_dispatch dispatch = {
    .clGetPlatformInfo = platform_info,
    .clGetDeviceIDs = device_ids,
    .clGetDeviceInfo = device_info,
    .clCreateContext = new_context,
    .clCreateCommandQueue = new_queue,
    .clCreateProgramWithSource = new_program,
    .clBuildProgram = build,
    .clCreateKernel = new_kernel,
    .clGetKernelWorkGroupInfo = group_info,
    .clCreateBuffer = new_buffer,
    .clSetKernelArg = set_argument,
    .clEnqueueNDRangeKernel = launch,
    .clEnqueueReadBuffer = read_buffer,
};

static cl_int platform_ids(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    while (plays("hang"))
        pause();
    if (plays("crash")) {
        puts("toy driver: \033[31mno firmware");
        fflush(stdout);
        raise(SIGSEGV);
    }
    if (count)
        *count = 1;
    if (platforms)
        platforms[0] = (void *)&object;
    return CL_SUCCESS;
}

void *clGetExtensionFunctionAddress(const char *func_name)
{
    if (strcmp(func_name, "clGetPlatformInfo") == 0)
        return (void *)platform_info;
    return strcmp(func_name, "clIcdGetPlatformIDsKHR") == 0 ? (void *)platform_ids : NULL;
}
