/* What a device says of itself: the real one's answers, within the limits and the features of the
 * strict driver. */
#include "checker/api/entry/entry.h"

#define MIB ((size_t)1 << 20)

/* More work-items than these come, as a rule, from a variable of the wrong type. */
#define MODEST_LAUNCH ((size_t)1 << 30)
#define LARGEST_LAUNCH ((size_t)1 << 32)

const DeviceLimits typical_limits = {.max_group_size = 1024,
                                     .max_group_depth = 64,
                                     .local_bytes = 48 << 10,
                                     .max_buffer_bytes = 1024 * MIB,
                                     .max_launch_items = LARGEST_LAUNCH};
const DeviceLimits least_limits = {.max_group_size = 1,
                                   .local_bytes = 32 << 10,
                                   .max_buffer_bytes = 32 * MIB,
                                   .max_launch_items = LARGEST_LAUNCH,
                                   .max_constant_bytes = 64 << 10,
                                   .max_constant_arguments = 8};

static size_t within(size_t wanted, cl_device_info name)
{
    const size_t real = backend_number(name);
    return real ? MIN(wanted, real) : wanted;
}

DeviceLimits device_limits(DeviceLimits wanted)
{
    const size_t group =
        within(wanted.max_group_size ?: PORTABLE_GROUP_SIZE, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    return (DeviceLimits){
        .max_group_size = group,
        .kernel_max_group_size = wanted.kernel_max_group_size ?: group,
        .max_group_depth = MIN(wanted.max_group_depth ?: group, group),
        .local_bytes = within(wanted.local_bytes ?: PORTABLE_LOCAL_BYTES, CL_DEVICE_LOCAL_MEM_SIZE),
        .max_buffer_bytes =
            within(wanted.max_buffer_bytes ?: 128 * MIB, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        .max_launch_items = wanted.max_launch_items ?: MODEST_LAUNCH,
        .max_constant_bytes =
            within(wanted.max_constant_bytes ?: SIZE_MAX, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE),
        .max_constant_arguments =
            within(wanted.max_constant_arguments ?: SIZE_MAX, CL_DEVICE_MAX_CONSTANT_ARGS),
    };
}

/* The least that OpenCL 3.0 allows is also what most GPUs have. */
size_t device_max_image_width(void)
{
    return within(16384, CL_DEVICE_IMAGE2D_MAX_WIDTH);
}

/* One buffer must be able to fill a quarter of it, or else 1 GB. */
static cl_ulong global_bytes(void)
{
    const size_t largest = driver.limits.max_buffer_bytes;
    const bool is_bound = driver.config->is_whole_program && largest < 1024 * MIB;
    return within(is_bound ? 4 * largest : SIZE_MAX, CL_DEVICE_GLOBAL_MEM_SIZE);
}

static cl_uint most_sub_groups(void)
{
    const size_t real = backend_number(CL_DEVICE_MAX_NUM_SUB_GROUPS);
    const size_t real_items = MAX(backend_number(CL_DEVICE_MAX_WORK_GROUP_SIZE), 1);
    return (real * driver.limits.max_group_size + real_items - 1) / real_items;
}

/* The optional features that the strict driver lacks, whatever the real device has. Each answer is
 * so many bytes of zeros. */
static const struct {
    cl_device_info name;
    size_t size;
} absent[] = {
    {CL_DEVICE_BUILT_IN_KERNELS, sizeof ""},
    {CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION, 0},
    {CL_DEVICE_IL_VERSION, sizeof ""},
    {CL_DEVICE_ILS_WITH_VERSION, 0},
    {CL_DEVICE_PARENT_DEVICE, sizeof(cl_device_id)},
    {CL_DEVICE_PARTITION_MAX_SUB_DEVICES, sizeof(cl_uint)},
    {CL_DEVICE_PARTITION_PROPERTIES, sizeof(cl_device_partition_property)},
    {CL_DEVICE_PARTITION_AFFINITY_DOMAIN, sizeof(cl_device_affinity_domain)},
    {CL_DEVICE_PARTITION_TYPE, 0},
    {CL_DEVICE_SVM_CAPABILITIES, sizeof(cl_device_svm_capabilities)},
    {CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, sizeof(cl_device_device_enqueue_capabilities)},
    {CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, sizeof(cl_command_queue_properties)},
    {CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, sizeof(cl_uint)},
    {CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, sizeof(cl_uint)},
    {CL_DEVICE_MAX_ON_DEVICE_QUEUES, sizeof(cl_uint)},
    {CL_DEVICE_MAX_ON_DEVICE_EVENTS, sizeof(cl_uint)},
    {CL_DEVICE_PIPE_SUPPORT, sizeof(cl_bool)},
    {CL_DEVICE_MAX_PIPE_ARGS, sizeof(cl_uint)},
    {CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, sizeof(cl_uint)},
    {CL_DEVICE_PIPE_MAX_PACKET_SIZE, sizeof(cl_uint)},
    {CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, sizeof(size_t)},
    {CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, sizeof(size_t)},
    {CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, sizeof(cl_bool)},
    {CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, sizeof(cl_uint)},
    {CL_DEVICE_IMAGE_PITCH_ALIGNMENT, sizeof(cl_uint)},
    {CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, sizeof(cl_uint)},
};

/* Those that only add to the kernels' language work as they are. */
static bool is_offered(const char *extension)
{
    return *extension &&
           !g_regex_match_simple("sharing|_il_|spir|command_|semaphore|external|from_buffer|_event|"
                                 "shared_|svm|content_size|fission|create_|mipmap|depth_|srgb",
                                 extension, 0, 0);
}

/* The caller frees the answer, which is followed by a NUL. */
static void *ask_real_device(cl_device_info name, size_t *size)
{
    *size = 0;
    clGetDeviceInfo(backend.device, name, 0, NULL, size);
    void *answer = g_malloc0(*size + 1);
    clGetDeviceInfo(backend.device, name, *size, answer, NULL);
    return answer;
}

static cl_int answer_extensions(Call *call, Query query)
{
    size_t size;
    g_autofree char *all = ask_real_device(CL_DEVICE_EXTENSIONS, &size);
    g_auto(GStrv) names = g_strsplit(all, " ", 0);
    g_autoptr(GString) offered = g_string_new(NULL);
    for (char **name = names; *name; name++)
        if (is_offered(*name))
            g_string_append_printf(offered, "%s%s", offered->len ? " " : "", *name);
    return call_answer_text(call, query, offered->str);
}

static cl_int answer_extensions_with_versions(Call *call, Query query)
{
    size_t size, count = 0;
    g_autofree cl_name_version *all = ask_real_device(CL_DEVICE_EXTENSIONS_WITH_VERSION, &size);
    for (size_t i = 0; i < size / sizeof *all; i++)
        if (is_offered(all[i].name))
            all[count++] = all[i];
    return call_answer(call, query, all, count * sizeof *all);
}

static cl_int answer_limit(Call *call, Query query, cl_device_info name)
{
    const DeviceLimits *limits = &driver.limits;
    const size_t most = limits->max_group_size;
    switch (name) {
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
        return ANSWER(call, query, size_t, most);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return call_answer(call, query, (size_t[]){most, most, limits->max_group_depth},
                           3 * sizeof(size_t));
    case CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
        return ANSWER(call, query, size_t, MIN(WARP_SIZE, most));
    case CL_DEVICE_LOCAL_MEM_SIZE:
        return ANSWER(call, query, cl_ulong, limits->local_bytes);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
        return ANSWER(call, query, cl_ulong, limits->max_buffer_bytes);
    case CL_DEVICE_IMAGE2D_MAX_WIDTH:
    case CL_DEVICE_IMAGE2D_MAX_HEIGHT:
        return ANSWER(call, query, size_t, device_max_image_width());
    case CL_DEVICE_GLOBAL_MEM_SIZE:
        return ANSWER(call, query, cl_ulong, global_bytes());
    case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE:
        return ANSWER(call, query, cl_ulong, limits->max_constant_bytes);
    case CL_DEVICE_MAX_CONSTANT_ARGS:
        return ANSWER(call, query, cl_uint, limits->max_constant_arguments);
    case CL_DEVICE_MAX_NUM_SUB_GROUPS:
        return ANSWER(call, query, cl_uint, most_sub_groups());
    default:
        return call_forwarded(
            call, clGetDeviceInfo(backend.device, name, query.room, query.value, query.size));
    }
}

static cl_int answer_feature(Call *call, Query query, cl_device_info name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(absent); i++)
        if (absent[i].name == name)
            return call_answer(call, query, &(cl_ulong){0}, absent[i].size);
    switch (name) {
    case CL_DEVICE_EXTENSIONS:
        return answer_extensions(call, query);
    case CL_DEVICE_EXTENSIONS_WITH_VERSION:
        return answer_extensions_with_versions(call, query);
    case CL_DEVICE_EXECUTION_CAPABILITIES:
        return ANSWER(call, query, cl_device_exec_capabilities, CL_EXEC_KERNEL);
    case CL_DEVICE_QUEUE_ON_HOST_PROPERTIES:
        return ANSWER(call, query, cl_command_queue_properties,
                      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE);
    default:
        return answer_limit(call, query, name);
    }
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
    const FakeDevice *described = (const FakeDevice *)device;
    if (name == CL_DEVICE_NAME && described->name)
        return call_answer_text(call, query, described->name);
    if (name == CL_DRIVER_VERSION && described->driver)
        return call_answer_text(call, query, described->driver);
    switch (name) {
    case CL_DEVICE_PLATFORM:
        return ANSWER(call, query, const void *, platform_of(device));
    case CL_DEVICE_TYPE:
        return ANSWER(call, query, cl_device_type,
                      described->type & (described->type & CL_DEVICE_TYPE_GPU
                                             ? CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_DEFAULT
                                             : CL_DEVICE_TYPE_ALL));
    case CL_DEVICE_AVAILABLE:
        return ANSWER(call, query, cl_bool, !described->is_busy);
    default:
        return answer_feature(call, query, name);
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

ENTRY_POINT(cl_int, clCreateSubDevices, cl_device_id device,
            const cl_device_partition_property *properties G_GNUC_UNUSED,
            cl_uint room G_GNUC_UNUSED, cl_device_id *parts G_GNUC_UNUSED,
            cl_uint *count G_GNUC_UNUSED)
{
    BEGIN_CALL(call);
    device_require(call, device);
    return call_refuse(call, CL_INVALID_VALUE,
                       "this device cannot be divided\nFew GPUs can. "
                       "CL_DEVICE_PARTITION_PROPERTIES lists the ways that a device offers.");
}
