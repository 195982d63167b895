/* The platform and its device. They are the same on every machine. */
#include "checker/simulator/compile/options.h"
#include "checker/simulator/driver/driver.h"

#include <CL/cl_ext.h>

#define PLATFORM_NAME "OpenCL Workbook"
#define VERSION "OpenCL 3.0 simulator"
#define EXTENSIONS LANGUAGE_EXTENSIONS " " LANGUAGE_EXTENSIONS_3
#define ATOMICS                                                           \
    (CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_ORDER_ACQ_REL |    \
     CL_DEVICE_ATOMIC_ORDER_SEQ_CST | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP | \
     CL_DEVICE_ATOMIC_SCOPE_DEVICE)
#define IEEE_754 (CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_FMA)

static const struct {
    cl_uint name;
    const char *text;
} texts[] = {
    {CL_PLATFORM_PROFILE, "FULL_PROFILE"},
    {CL_PLATFORM_VERSION, VERSION},
    {CL_PLATFORM_NAME, PLATFORM_NAME},
    {CL_PLATFORM_VENDOR, PLATFORM_NAME},
    {CL_PLATFORM_EXTENSIONS, "cl_khr_icd"},
    {CL_PLATFORM_ICD_SUFFIX_KHR, "clbook"},
    {CL_DEVICE_NAME, "Simulator"},
    {CL_DEVICE_VENDOR, PLATFORM_NAME},
    {CL_DRIVER_VERSION, "1.0"},
    {CL_DEVICE_PROFILE, "FULL_PROFILE"},
    {CL_DEVICE_VERSION, VERSION},
    {CL_DEVICE_OPENCL_C_VERSION, "OpenCL C 1.2 simulator"},
    {CL_DEVICE_EXTENSIONS, EXTENSIONS},
    {CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED, "v0000-01-01-00"},
    {CL_DEVICE_BUILT_IN_KERNELS, ""},
};

enum { UINT = sizeof(cl_uint), ULONG = sizeof(cl_ulong) };

static const struct {
    cl_uint name, size;
    cl_ulong number;
} numbers[] = {
    {CL_DEVICE_TYPE, ULONG, CL_DEVICE_TYPE_GPU},
    {CL_DEVICE_VENDOR_ID, UINT, 0},
    {CL_DEVICE_MAX_COMPUTE_UNITS, UINT, 1},
    {CL_DEVICE_MAX_CLOCK_FREQUENCY, UINT, 1},
    {CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, UINT, 3},
    {CL_DEVICE_MAX_WORK_GROUP_SIZE, ULONG, MOST_GROUP_SIZE},
    {CL_DEVICE_ADDRESS_BITS, UINT, 64},
    {CL_DEVICE_ENDIAN_LITTLE, UINT, CL_TRUE},
    {CL_DEVICE_AVAILABLE, UINT, CL_TRUE},
    {CL_DEVICE_COMPILER_AVAILABLE, UINT, CL_TRUE},
    {CL_DEVICE_LINKER_AVAILABLE, UINT, CL_TRUE},
    {CL_DEVICE_EXECUTION_CAPABILITIES, ULONG, CL_EXEC_KERNEL},
    {CL_DEVICE_QUEUE_PROPERTIES, ULONG, CL_QUEUE_PROFILING_ENABLE},
    {CL_DEVICE_PROFILING_TIMER_RESOLUTION, ULONG, 1000},
    {CL_DEVICE_PRINTF_BUFFER_SIZE, ULONG, 1 << 20},
    {CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, UINT, CL_TRUE},
    {CL_DEVICE_REFERENCE_COUNT, UINT, 1},
    {CL_DEVICE_PARENT_DEVICE, ULONG, 0},
    {CL_DEVICE_PARTITION_MAX_SUB_DEVICES, UINT, 0},
    {CL_DEVICE_PARTITION_PROPERTIES, ULONG, 0},
    {CL_DEVICE_PARTITION_AFFINITY_DOMAIN, ULONG, 0},
    {CL_DEVICE_PARTITION_TYPE, 0, 0},

    {CL_PLATFORM_NUMERIC_VERSION, UINT, CL_MAKE_VERSION(3, 0, 0)},
    {CL_DEVICE_NUMERIC_VERSION, UINT, CL_MAKE_VERSION(3, 0, 0)},
    {CL_DEVICE_MAX_NUM_SUB_GROUPS, UINT, MOST_GROUP_SIZE / DEFAULT_SUB_GROUP_SIZE},
    {CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, UINT, CL_FALSE},
    {CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, UINT, CL_TRUE},
    {CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, UINT, CL_FALSE},
    {CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, ULONG, ATOMICS},
    {CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, ULONG, ATOMICS},
    {CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, UINT, 0},
    {CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, UINT, 0},
    {CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT, UINT, 0},

    {CL_DEVICE_SINGLE_FP_CONFIG, ULONG, IEEE_754},
    {CL_DEVICE_DOUBLE_FP_CONFIG, ULONG, IEEE_754 | CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF},
    {CL_DEVICE_HALF_FP_CONFIG, ULONG, 0},
    {CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, UINT, 0},
    {CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, UINT, 0},

    {CL_DEVICE_GLOBAL_MEM_SIZE, ULONG, 4ULL << 30},
    {CL_DEVICE_MAX_MEM_ALLOC_SIZE, ULONG, 1 << 30},
    {CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, UINT, CL_NONE},
    {CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, ULONG, 0},
    {CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, UINT, 0},
    {CL_DEVICE_ERROR_CORRECTION_SUPPORT, UINT, CL_FALSE},
    {CL_DEVICE_HOST_UNIFIED_MEMORY, UINT, CL_FALSE},
    {CL_DEVICE_MEM_BASE_ADDR_ALIGN, UINT, 1024},
    {CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, UINT, 128},
    {CL_DEVICE_LOCAL_MEM_TYPE, UINT, CL_LOCAL},
    {CL_DEVICE_LOCAL_MEM_SIZE, ULONG, LOCAL_BYTES},
    {CL_DEVICE_MAX_CONSTANT_ARGS, UINT, 1024},
    {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, ULONG, 65536},
    {CL_DEVICE_MAX_PARAMETER_SIZE, ULONG, 1024},

    {CL_DEVICE_IMAGE_SUPPORT, UINT, CL_TRUE},
    {CL_DEVICE_MAX_SAMPLERS, UINT, 16},
    {CL_DEVICE_MAX_READ_IMAGE_ARGS, UINT, 128},
    {CL_DEVICE_MAX_WRITE_IMAGE_ARGS, UINT, 64},
    {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, ULONG, 65536},
    {CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, ULONG, 2048},
    {CL_DEVICE_IMAGE2D_MAX_WIDTH, ULONG, 16384},
    {CL_DEVICE_IMAGE2D_MAX_HEIGHT, ULONG, 16384},
    {CL_DEVICE_IMAGE3D_MAX_WIDTH, ULONG, 2048},
    {CL_DEVICE_IMAGE3D_MAX_HEIGHT, ULONG, 2048},
    {CL_DEVICE_IMAGE3D_MAX_DEPTH, ULONG, 2048},
};

static cl_int answer_from_tables(Query query, cl_uint name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (texts[i].name == name)
            return answer_text(query, texts[i].text);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        if (numbers[i].name == name)
            return answer(query, &numbers[i].number, numbers[i].size);
    return CL_INVALID_VALUE;
}

static cl_int answer_versions(Query query, const char *list, cl_version version)
{
    g_auto(GStrv) names = g_strsplit(list, " ", 0);
    const size_t count = g_strv_length(names);
    g_autofree cl_name_version *versions = g_new0(cl_name_version, count);
    for (size_t i = 0; i < count; i++) {
        versions[i].version = version;
        g_strlcpy(versions[i].name, names[i], sizeof versions[i].name);
    }
    return answer(query, versions, count * sizeof *versions);
}

static cl_int list_one(Object *handle, void *list, cl_uint *count)
{
    if (list)
        *(Object **)list = handle;
    if (count)
        *count = 1;
    return CL_SUCCESS;
}

cl_int driver_clGetPlatformIDs(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    return list_one(&the_platform, platforms, count);
}

cl_int driver_clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room,
                             cl_device_id *devices, cl_uint *count)
{
    return list_one(&the_device, devices, count);
}

cl_int driver_clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t room,
                                void *value, size_t *size)
{
    return name < CL_DEVICE_TYPE ? answer_from_tables((Query){room, value, size}, name)
                                 : CL_INVALID_VALUE;
}

cl_int driver_clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t room, void *value,
                              size_t *size)
{
    const Query query = {room, value, size};
    switch (name) {
    case CL_DEVICE_PLATFORM:
        return ANSWER(query, void *, &the_platform);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return ANSWER(query, size_t, MOST_GROUP_SIZE, MOST_GROUP_SIZE, MOST_GROUP_SIZE);
    case CL_DEVICE_EXTENSIONS_WITH_VERSION:
        return answer_versions(query, EXTENSIONS, CL_MAKE_VERSION(1, 0, 0));
    case CL_DEVICE_OPENCL_C_FEATURES:
        return answer_versions(query, LANGUAGE_FEATURES_3 " __opencl_c_int64",
                               CL_MAKE_VERSION(3, 0, 0));
    case CL_DEVICE_OPENCL_C_ALL_VERSIONS:
        return ANSWER(query, cl_name_version, {CL_MAKE_VERSION(1, 0, 0), "OpenCL C"},
                      {CL_MAKE_VERSION(1, 1, 0), "OpenCL C"},
                      {CL_MAKE_VERSION(1, 2, 0), "OpenCL C"},
                      {CL_MAKE_VERSION(3, 0, 0), "OpenCL C"});
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR ... CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR ... CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE:
        return ANSWER(query, cl_uint, 1);
    default:
        return name < CL_DEVICE_TYPE ? CL_INVALID_VALUE : answer_from_tables(query, name);
    }
}
