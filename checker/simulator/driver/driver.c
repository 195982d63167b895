#include "checker/simulator/driver/driver.h"

#include <string.h>

static cl_icd_dispatch table = {OPENCL_FUNCTIONS(DISPATCH_MEMBER, driver_)};

Object the_platform = {.dispatch = &table}, the_device = {.dispatch = &table},
       the_context = {.dispatch = &table}, the_queue = {.dispatch = &table};

static cl_int refuse(void)
{
    return CL_INVALID_OPERATION;
}

static void *make_nothing(void)
{
    return NULL;
}

#define FILL_GAP(unused, type, name, ...)                                          \
    table.name = table.name                                   ? (void *)table.name \
                 : __builtin_types_compatible_p(type, cl_int) ? (void *)refuse     \
                                                              : (void *)make_nothing;

__attribute__((constructor)) static void fill_gaps(void){OPENCL_FUNCTIONS(FILL_GAP, )}

/* A loader finds the rest through these. */
SIM_EXPORT cl_int
    clIcdGetPlatformIDsKHR(cl_uint num_entries, cl_platform_id *platforms, cl_uint *num_platforms)
{
    return driver_clGetPlatformIDs(num_entries, platforms, num_platforms);
}

SIM_EXPORT void *clGetExtensionFunctionAddress(const char *name)
{
    return g_str_equal(name, "clIcdGetPlatformIDsKHR") ? (void *)driver_clGetPlatformIDs
           : g_str_equal(name, "clGetPlatformInfo")    ? (void *)driver_clGetPlatformInfo
                                                       : NULL;
}

Object object_new(void)
{
    Object object = {.dispatch = &table};
    g_atomic_ref_count_init(&object.references);
    return object;
}

#define RETAIN(name, Handle)                                     \
    cl_int driver_##name(Handle handle)                          \
    {                                                            \
        g_atomic_ref_count_inc(&((Object *)handle)->references); \
        return CL_SUCCESS;                                       \
    }

RETAIN(clRetainMemObject, cl_mem)
RETAIN(clRetainSampler, cl_sampler)
RETAIN(clRetainProgram, cl_program)
RETAIN(clRetainKernel, cl_kernel)
RETAIN(clRetainEvent, cl_event)

bool object_release(void *handle)
{
    return g_atomic_ref_count_dec(&((Object *)handle)->references);
}

void *made(void *object, cl_int status, cl_int *error)
{
    if (error)
        *error = status;
    return object;
}

cl_int answer(Query query, const void *bytes, size_t size)
{
    if (query.value && query.room < size)
        return CL_INVALID_VALUE;
    if (query.value)
        memcpy(query.value, bytes, size);
    if (query.size)
        *query.size = size;
    return CL_SUCCESS;
}

cl_int answer_text(Query query, const char *text)
{
    return answer(query, text ?: "", strlen(text ?: "") + 1);
}
