/* The grader's own host: runs a kernel file on a job's arrays. */
#include "checker/api/backend.h"
#include "common/errors.h"
#include "grader/runner/fenced.h"
#include "grader/runner/job.h"

#include <string.h>

enum { FEWEST_REPEATS = 3 };
static const double enough_seconds = 0.05;

typedef struct _cl_kernel RealKernel;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RealKernel, clReleaseKernel)

/* The judge turns "kernel" into the line where that kernel is defined. */
static json_t *place_of(const json_t *launch)
{
    return json_pack("{ss}", "kernel", json_text(launch, "kernel"));
}

static bool has_type(const Parameter *parameter, const json_t *value)
{
    const bool is_image = g_str_has_prefix(parameter->type, "image");
    if (is_image || json_object_get(value, "image"))
        return g_str_equal(parameter->type, json_text(value, "type"));
    if (json_flag(value, "constant"))
        return parameter->space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
    const bool is_buffer = parameter->space == CL_KERNEL_ARG_ADDRESS_GLOBAL ||
                           (parameter->space == CL_KERNEL_ARG_ADDRESS_CONSTANT &&
                            json_whole(value, "bytes") <= PORTABLE_CONSTANT_BYTES);
    if (json_object_get(value, "bytes"))
        return is_buffer;
    if (json_object_get(value, "local_bytes"))
        return parameter->space == CL_KERNEL_ARG_ADDRESS_LOCAL;
    const bool is_real =
        g_str_equal(parameter->type, "float") || g_str_equal(parameter->type, "double");
    return parameter->space == CL_KERNEL_ARG_ADDRESS_PRIVATE &&
           is_real == json_is_real(json_object_get(value, "number"));
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, const json_t *value,
                           const Fenced *fenced, size_t group_items)
{
    if (fenced)
        return clSetKernelArg(kernel, index, sizeof(cl_mem), &fenced->inner);
    if (json_object_get(value, "local_bytes"))
        return clSetKernelArg(
            kernel, index,
            json_whole(value, "local_bytes") * (json_flag(value, "each") ? group_items : 1), NULL);
    /* Devices are little-endian, so a narrower integer is the start of a wider one. */
    const uint64_t bits = json_whole(value, "bits");
    return clSetKernelArg(kernel, index, json_whole(value, "size"), &bits);
}

static bool set_arguments(cl_kernel kernel, const json_t *launch, GHashTable *buffers,
                          size_t group_items)
{
    static const char advice[] = "Keep the parameters as the contract at the top of the file has "
                                 "them: the grader passes them in that order, with those types.";
    const json_t *names = json_object_get(launch, "arguments");
    if (backend_parameter_count(kernel) != json_array_size(names)) {
        evidence_add(job.evidence, CERTAIN, KIND_API_MISUSE, place_of(launch),
                     "%s has %u parameters, but the contract has %zu\n%s",
                     json_text(launch, "kernel"), backend_parameter_count(kernel),
                     json_array_size(names), advice);
        return false;
    }
    for (cl_uint i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        const json_t *value = job_value(name);
        const Parameter parameter = backend_parameter(kernel, i);
        if (!has_type(&parameter, value) ||
            set_argument(kernel, i, value, g_hash_table_lookup(buffers, name), group_items) !=
                CL_SUCCESS) {
            evidence_add(job.evidence, CERTAIN, KIND_API_MISUSE, place_of(launch),
                         "the parameter `%s%s %s` cannot take the contract's `%s %s`\n%s",
                         parameter.space == CL_KERNEL_ARG_ADDRESS_CONSTANT ? "__constant " : "",
                         parameter.type, parameter.name, json_text(value, "type"), name, advice);
            return false;
        }
        json_object_set_new(json_object_get(job.reply, "parameters"), name,
                            json_any_text(parameter.name));
    }
    return true;
}

typedef struct {
    cl_uint dimensions;
    size_t global[3], local[3];
} Sizes;

/* Where the contract leaves the local size open, the kernel's own wishes and limits decide it. */
static Sizes choose_sizes(cl_kernel kernel, const json_t *launch)
{
    const json_t *items = json_object_get(launch, "items");
    const GroupLimits limits = backend_group_limits(kernel);
    const bool is_open = json_flag(launch, "any_local");
    Sizes sizes = {.dimensions = json_array_size(items)};
    size_t room = limits.most_items;
    for (cl_uint i = 0; i < sizes.dimensions; i++) {
        size_t local = json_integer_value(json_array_get(json_object_get(launch, "local"), i));
        if (is_open)
            local = limits.required[0] ? limits.required[i] : MIN(local, room);
        room = MAX(room / local, 1);
        sizes.local[i] = local;
        sizes.global[i] =
            (json_integer_value(json_array_get(items, i)) + local - 1) / local * local;
    }
    return sizes;
}

static bool fits_a_gpu(cl_kernel kernel, const json_t *launch, const Sizes *sizes)
{
    const GroupLimits limits = backend_group_limits(kernel);
    const size_t *required = limits.required;
    const bool refuses_size = memcmp(required, sizes->local, sizes->dimensions * sizeof(size_t));
    if (required[0] &&
        (refuses_size || required[0] * required[1] * required[2] > PORTABLE_GROUP_SIZE)) {
        evidence_add(job.evidence, CERTAIN, KIND_API_MISUSE, place_of(launch),
                     "the kernel insists on groups of %zu x %zu x %zu\nThat is not the size in "
                     "the contract, or is more than the %d work-items that every GPU allows.",
                     required[0], required[1], required[2], PORTABLE_GROUP_SIZE);
        return false;
    }
    /* Real drivers add bytes of their own, so only the simulator's count is held against anyone. */
    if (backend.simulator && backend_local_bytes(kernel) > PORTABLE_LOCAL_BYTES) {
        evidence_add(job.evidence, CERTAIN, KIND_RESOURCE_LIMIT, place_of(launch),
                     "the kernel needs %lu bytes of local memory\nOpenCL promises only %d. A CPU "
                     "allows far more, but on many GPUs this launch would be refused.",
                     (unsigned long)backend_local_bytes(kernel), PORTABLE_LOCAL_BYTES);
        return false;
    }
    return true;
}

/* Adds the best of "repeats" times to `seconds`. A slow kernel is repeated less often. */
static bool run_launch(cl_program program, const json_t *launch, GHashTable *buffers,
                       double *seconds)
{
    const char *name = json_text(launch, "kernel");
    g_autoptr(RealKernel) kernel = clCreateKernel(program, name, NULL);
    if (!kernel) {
        evidence_add(job.evidence, CERTAIN, KIND_COMPILE_ERROR, NULL,
                     "there is no kernel named %s, or it calls a function that has no body\nKeep "
                     "the name in the contract, with `__kernel void` before it.",
                     name);
        return false;
    }
    const Sizes sizes = choose_sizes(kernel, launch);
    const size_t group_items = sizes.local[0] * MAX(sizes.local[1], 1) * MAX(sizes.local[2], 1);
    if (!set_arguments(kernel, launch, buffers, group_items) || !fits_a_gpu(kernel, launch, &sizes))
        return false;
    const json_int_t repeats = MAX(json_whole(job.request, "repeats"), 1);
    double best = G_MAXDOUBLE, total = 0;
    for (json_int_t i = 0; i < repeats && (i < FEWEST_REPEATS || total < enough_seconds); i++) {
        double taken;
        const cl_int error =
            backend_launch(kernel, sizes.dimensions, NULL, sizes.global, sizes.local, &taken);
        if (error != CL_SUCCESS) {
            evidence_add(job.evidence, CERTAIN, KIND_CRASH, place_of(launch),
                         "the device gave up on %s with %s\nThe usual cause is an access far "
                         "outside a buffer.",
                         name, wb_error_name(error));
            /* NVIDIA's context is useless from here on. */
            json_object_set_new(job.reply, "last", json_true());
            return false;
        }
        best = MIN(best, taken);
        total += taken;
    }
    *seconds += best;
    return true;
}

static GHashTable *make_buffers(void)
{
    GHashTable *buffers =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)fenced_free);
    const char *name;
    json_t *value;
    json_object_foreach (json_object_get(job.request, "values"), name, value) {
        if (json_object_get(value, "bytes"))
            g_hash_table_insert(buffers, (void *)name, fenced_new(name, value));
    }
    return buffers;
}

void run_kernel_job(void)
{
    const Build *build =
        backend_build(json_text(job.request, "source"), json_text(job.request, "options"));
    if (build->status != CL_SUCCESS) {
        json_object_set_new(job.reply, "log", json_any_text(build->log));
        return;
    }
    json_object_set_new(job.reply, "parameters", json_object());
    g_autoptr(GHashTable) buffers = make_buffers();
    const json_t *launches = json_object_get(job.request, "launches");
    double seconds = 0;
    bool ran = true;
    for (size_t i = 0; ran && i < json_array_size(launches); i++)
        ran = run_launch(build->program, json_array_get(launches, i), buffers, &seconds);
    if (backend.simulator) {
        g_autoptr(json_t) seen = backend.simulator->take_evidence();
        json_array_extend(job.evidence, seen);
    }
    if (!ran)
        return;
    g_autoptr(GList) all = g_hash_table_get_values(buffers);
    for (const GList *node = all; node && !json_flag(job.request, "timed"); node = node->next)
        fenced_collect(node->data);
    json_object_set_new(job.reply, "seconds", json_real(seconds));
    json_object_set_new(job.reply, "finished", json_true());
}
