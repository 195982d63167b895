#include "checker/api/backend.h"

#include "common/errors.h"
#include "common/opencl/device_list.h"

#include <dlfcn.h>
#include <string.h>

Backend backend;
static GHashTable *builds;

char *backend_open(const char *platform_name, const char *device_name, unsigned twin,
                   const char *plugin)
{
    if (plugin) {
        void *library = dlopen(plugin, RTLD_LAZY);
        if (!library)
            return g_strdup(dlerror());
        backend.simulator = dlsym(library, SIMULATOR_SYMBOL);
    }
    backend.device = device_find(platform_name, device_name, twin);
    if (!backend.device)
        return g_strdup_printf("%s %s cannot be reached from the sandbox", platform_name,
                               device_name);
    clGetDeviceInfo(backend.device, CL_DEVICE_PLATFORM, sizeof backend.platform, &backend.platform,
                    NULL);
    cl_int error;
    backend.context = clCreateContext(NULL, 1, &backend.device, NULL, NULL, &error);
    if (error == CL_SUCCESS)
        backend.queue = clCreateCommandQueue(backend.context, backend.device,
                                             CL_QUEUE_PROFILING_ENABLE, &error);
    if (error != CL_SUCCESS)
        return g_strdup_printf("%s gave no context: %s", platform_name, wb_error_name(error));
    builds = g_hash_table_new(g_str_hash, g_str_equal);
    return NULL;
}

/* The course's language is OpenCL C 1.2, whatever a host asks the simulator for. */
static char *complete_options(const char *options)
{
    if (!backend.simulator)
        return g_strconcat(options, " -cl-kernel-arg-info", NULL);
    g_autoptr(GRegex) version = g_regex_new("-cl-std=CL(1\\.[012]|[23]\\.0)", 0, 0, NULL);
    return g_regex_replace_literal(version, options, -1, 0, "", 0, NULL) ?: g_strdup("");
}

static char *read_log(cl_program program)
{
    size_t size = 0;
    clGetProgramBuildInfo(program, backend.device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = g_malloc0(size + 1);
    clGetProgramBuildInfo(program, backend.device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    return log;
}

const Build *backend_build(const char *source, const char *options)
{

    g_autofree char *all_options = complete_options(options);
    g_autofree char *key = g_strconcat(all_options, "\n", source, NULL);
    Build *build = g_hash_table_lookup(builds, key);
    if (build)
        return build;
    build = g_new0(Build, 1);
    build->program = clCreateProgramWithSource(backend.context, 1, &source, NULL, &build->status);
    if (build->status == CL_SUCCESS) {
        if (backend.on_compile)
            backend.on_compile(true);
        build->status = clBuildProgram(build->program, 1, &backend.device, all_options, NULL, NULL);
        if (backend.on_compile)
            backend.on_compile(false);
    }
    build->log = read_log(build->program);
    g_hash_table_insert(builds, g_steal_pointer(&key), build);
    return build;
}

cl_int backend_launch(cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                      const size_t *global, const size_t *local, double *seconds)
{
    cl_event event;
    cl_int error = clEnqueueNDRangeKernel(backend.queue, kernel, dimensions, offset, global, local,
                                          0, NULL, &event);
    if (error != CL_SUCCESS)
        return error;
    error = clFinish(backend.queue);
    cl_int status = CL_COMPLETE;
    cl_ulong start = 0, end = 0;
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    clReleaseEvent(event);
    *seconds = (double)(end - start) * 1e-9;
    return error != CL_SUCCESS ? error : MIN(status, CL_SUCCESS);
}

cl_uint backend_parameter_count(cl_kernel kernel)
{
    cl_uint count = 0;
    clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    return count;
}

Parameter backend_parameter(cl_kernel kernel, cl_uint index)
{
    Parameter found = {.name = "?", .type = "?"};
    cl_kernel_arg_type_qualifier qualifiers = 0;
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_NAME, sizeof found.name, found.name, NULL);
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, sizeof found.type, found.type, NULL);
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof found.space,
                       &found.space, NULL);
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof qualifiers, &qualifiers,
                       NULL);
    found.is_const =
        qualifiers & CL_KERNEL_ARG_TYPE_CONST || found.space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
    return found;
}

GroupLimits backend_group_limits(cl_kernel kernel)
{
    GroupLimits limits = {.most_items = PORTABLE_GROUP_SIZE};
    clGetKernelWorkGroupInfo(kernel, backend.device, CL_KERNEL_WORK_GROUP_SIZE,
                             sizeof limits.most_items, &limits.most_items, NULL);
    clGetKernelWorkGroupInfo(kernel, backend.device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                             sizeof limits.required, limits.required, NULL);
    return limits;
}

cl_ulong backend_local_bytes(cl_kernel kernel)
{
    cl_ulong bytes = 0;
    clGetKernelWorkGroupInfo(kernel, backend.device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes, &bytes,
                             NULL);
    return bytes;
}
