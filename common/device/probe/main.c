/* Asks OpenCL one question and prints the answer as JSON, so that only this process suffers from a
 * bad driver.
 *
 *     probe loader                     which libOpenCL this program was given
 *     probe list                       the platforms and their devices
 *     probe run PLATFORM DEVICE TWIN   builds a tiny kernel, runs it and checks its answers
 *     probe load LIBRARY               whether a driver loads
 *     probe open NODE                  whether a device node opens
 */
#include "common/errors.h"

#include <CL/cl.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <jansson.h>
#include <link.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { MOST = 64, TEXT_BYTES = 1 << 16, ITEMS = 64 };

static char text[TEXT_BYTES];

/* The result of a query into `text`, which ends up on a terminal. */
static json_t *fetched(cl_int status)
{
    g_autofree char *valid = g_utf8_make_valid(status == CL_SUCCESS ? text : "", -1);
    for (char *c = valid; *c; c++)
        if (g_ascii_iscntrl(*c) && *c != '\n')
            *c = ' ';
    return json_string(valid);
}

static json_t *platform_text(cl_platform_id platform, cl_platform_info what)
{
    return fetched(clGetPlatformInfo(platform, what, sizeof text - 1, text, NULL));
}

static json_t *device_text(cl_device_id device, cl_device_info what)
{
    return fetched(clGetDeviceInfo(device, what, sizeof text - 1, text, NULL));
}

static json_t *describe_device(cl_platform_id platform, cl_device_id device)
{
    cl_device_type type = 0;
    cl_bool integrated = CL_FALSE, has_images = CL_FALSE;
    cl_uint vendor = 0;
    cl_device_fp_config floats = 0;
    clGetDeviceInfo(device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof floats, &floats, NULL);
    clGetDeviceInfo(device, CL_DEVICE_VENDOR_ID, sizeof vendor, &vendor, NULL);
    clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    clGetDeviceInfo(device, CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof integrated, &integrated, NULL);
    clGetDeviceInfo(device, CL_DEVICE_IMAGE_SUPPORT, sizeof has_images, &has_images, NULL);
    const char *kind = type & CL_DEVICE_TYPE_CPU   ? "cpu"
                       : type & CL_DEVICE_TYPE_GPU ? "gpu"
                                                   : "accelerator";
    json_t *entry =
        json_pack("{ss sb sb}", "type", kind, "integrated", integrated, "images", has_images);
    json_object_set_new(entry, "vendor", json_sprintf("0x%04x", vendor));
    json_object_set_new(entry, "name", device_text(device, CL_DEVICE_NAME));
    json_object_set_new(entry, "platform", platform_text(platform, CL_PLATFORM_NAME));
    json_object_set_new(entry, "version", device_text(device, CL_DEVICE_VERSION));
    json_object_set_new(entry, "driver", device_text(device, CL_DRIVER_VERSION));
    json_object_set_new(entry, "extensions", device_text(device, CL_DEVICE_EXTENSIONS));
    json_object_set_new(entry, "flushes_denormals", json_boolean(!(floats & CL_FP_DENORM)));
    return entry;
}

static bool same_names(const json_t *left, const json_t *right)
{
    return json_equal(json_object_get(left, "name"), json_object_get(right, "name")) &&
           json_equal(json_object_get(left, "platform"), json_object_get(right, "platform"));
}

static void add_device(json_t *devices, json_t *entry)
{
    int twin = 0;
    for (size_t i = 0; i < json_array_size(devices); i++)
        twin += same_names(json_array_get(devices, i), entry);
    json_object_set_new(entry, "twin", json_integer(twin));
    json_array_append_new(devices, entry);
}

/* `handles` gets the handle of each of the answer's devices. */
static json_t *enumerate(GPtrArray *handles)
{
    json_t *platforms = json_array();
    json_t *devices = json_array();
    cl_platform_id ids[MOST];
    cl_uint count = 0;
    const cl_int status = clGetPlatformIDs(MOST, ids, &count);
    for (cl_uint p = 0; status == CL_SUCCESS && p < MIN(count, MOST); p++) {
        cl_device_id found[MOST];
        cl_uint n = 0;
        if (clGetDeviceIDs(ids[p], CL_DEVICE_TYPE_ALL, MOST, found, &n) != CL_SUCCESS)
            n = 0;
        json_t *name = platform_text(ids[p], CL_PLATFORM_NAME);
        json_array_append_new(platforms, json_pack("{so si}", "name", name, "devices", n));
        for (cl_uint d = 0; d < MIN(n, MOST); d++) {
            add_device(devices, describe_device(ids[p], found[d]));
            g_ptr_array_add(handles, found[d]);
        }
    }
    return json_pack("{si so so}", "status", status, "platforms", platforms, "devices", devices);
}

static int add_library(struct dl_phdr_info *library, size_t size, void *libraries)
{
    (void)size;
    if (library->dlpi_name[0] == '/')
        json_array_append_new(libraries, json_string(library->dlpi_name));
    return 0;
}

static json_t *list(void)
{
    g_autoptr(GPtrArray) handles = g_ptr_array_new();
    json_t *answer = enumerate(handles);
    json_t *libraries = json_array();
    dl_iterate_phdr(add_library, libraries);
    json_object_set_new(answer, "libraries", libraries);
    return answer;
}

/* Loads no driver, so it answers even where listing would hang. */
static json_t *describe_loader(void)
{
    Dl_info place = {.dli_fname = ""};
    dladdr(dlsym(RTLD_NEXT, "clGetPlatformIDs"), &place);
    return json_pack("{ss}", "path", place.dli_fname);
}

static json_t *call_failed(const char *call, cl_int status)
{
    json_t *failure = json_sprintf("%s returned %s (%d)", call, wb_error_name(status), status);
    return json_pack("{so ss si}", "failure", failure, "call", call, "status", status);
}

/* Objects are left to the end of the process, which is near. */
#define TRY(call, statement)                   \
    do {                                       \
        statement;                             \
        if (status != CL_SUCCESS)              \
            return call_failed(#call, status); \
    } while (0)
#define DO(call, ...) TRY(call, status = call(__VA_ARGS__))
#define MAKE(result, call, ...) TRY(call, (result) = call(__VA_ARGS__, &status))

static json_t *run_squares(cl_device_id device)
{
    const char *source = "__kernel void squares(__global uint *out)"
                         "{ uint i = get_global_id(0); out[i] = i * i + 1; }";
    const size_t items = ITEMS;
    cl_uint squares[ITEMS] = {0};
    cl_int status;
    cl_context context;
    cl_command_queue queue;
    cl_program program;
    cl_kernel kernel;
    cl_mem buffer;
    MAKE(context, clCreateContext, NULL, 1, &device, NULL, NULL);
    MAKE(queue, clCreateCommandQueue, context, device, 0);
    MAKE(program, clCreateProgramWithSource, context, 1, &source, NULL);
    DO(clBuildProgram, program, 1, &device, "", NULL, NULL);
    MAKE(kernel, clCreateKernel, program, "squares");
    MAKE(buffer, clCreateBuffer, context, CL_MEM_WRITE_ONLY, sizeof squares, NULL);
    DO(clSetKernelArg, kernel, 0, sizeof buffer, &buffer);
    DO(clEnqueueNDRangeKernel, queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
    DO(clEnqueueReadBuffer, queue, buffer, CL_TRUE, 0, sizeof squares, squares, 0, NULL, NULL);
    for (cl_uint i = 0; i < ITEMS; i++)
        if (squares[i] != i * i + 1)
            return json_pack("{ss}", "failure", "a test kernel gave wrong answers");
    size_t group_limit = 0;
    DO(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof group_limit,
       &group_limit, NULL);
    return json_pack("{sI}", "group_limit", (json_int_t)group_limit);
}

static json_t *run(const char *platform, const char *name, const char *twin)
{
    g_autoptr(GPtrArray) handles = g_ptr_array_new();
    json_auto_t *listing = enumerate(handles);
    json_auto_t *wanted = json_pack("{ss ss}", "platform", platform, "name", name);
    gint64 to_skip = g_ascii_strtoll(twin, NULL, 10);
    size_t i;
    json_t *device;
    json_array_foreach (json_object_get(listing, "devices"), i, device)
        if (same_names(device, wanted) && to_skip-- == 0)
            return run_squares(handles->pdata[i]);
    return json_pack("{ss}", "failure", "the device is no longer listed");
}

static json_t *load(const char *library)
{
    void *handle = dlopen(library, RTLD_LAZY);
    if (!handle) {
        g_strlcpy(text, dlerror(), sizeof text);
        return json_pack("{so}", "failure", fetched(CL_SUCCESS));
    }
    struct link_map *map = NULL;
    dlinfo(handle, RTLD_DI_LINKMAP, &map);
    const char *failure = NULL;
    if (!dlsym(handle, "clGetExtensionFunctionAddress") && !dlsym(handle, "clIcdGetPlatformIDsKHR"))
        failure = "it is not an OpenCL driver";
    else if (strstr(library, "libOpenCL.so"))
        failure = "it is a loader, not a driver";
    g_autofree char *path = g_canonicalize_filename(map ? map->l_name : library, NULL);
    return json_pack("{ss ss*}", "path", path, "failure", failure);
}

static json_t *open_node(const char *path)
{
    if (open(path, O_RDWR | O_NONBLOCK) >= 0)
        return json_object();
    return json_pack("{si ss}", "errno", errno, "failure", g_strerror(errno));
}

static json_t *answer(int count, char **words)
{
    if (count == 1 && g_str_equal(words[0], "loader"))
        return describe_loader();
    if (count == 1 && g_str_equal(words[0], "list"))
        return list();
    if (count == 2 && g_str_equal(words[0], "load"))
        return load(words[1]);
    if (count == 2 && g_str_equal(words[0], "open"))
        return open_node(words[1]);
    if (count == 4 && g_str_equal(words[0], "run"))
        return run(words[1], words[2], words[3]);
    return json_pack("{ss}", "failure", "the probe does not know that question");
}

int main(int argc, char **argv)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* Drivers print to standard output too. */
    const int out = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    /* Skipping the drivers' exit handlers is quicker, and some of them crash. */
    _exit(json_dumpfd(answer(argc - 1, argv + 1), out, 0) != 0);
}
