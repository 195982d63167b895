/* Keeps what is slow to make: compiled kernels and scratch buffers. */
#include "kernels/matmul/internal.h"

#include <stdio.h>
#include <stdlib.h>

extern const char kernels_matmul_cpu_cl[], kernels_matmul_quads_cl[], kernels_matmul_gpu_cl[],
    kernels_matmul_ptx_cl[], kernels_matmul_split_cl[], kernels_matmul_doubts_cl[],
    kernels_matmul_tensor_cl[], kernels_matmul_thin_cl[], kernels_matmul_slices_cl[];

/* The plan with zeros for what its kernels take as arguments, so that one build serves them all. */
static MatmulPlan compiled_part(const MatmulPlan *plan)
{
    MatmulPlan part = *plan;
    part.slices = 0;
    if (plan->method == MATMUL_CPU)
        part.tile_m = part.tile_n = 0;
    return part;
}

static bool same_build(const MatmulPlan *x, const MatmulPlan *y)
{
    return x->method == y->method && x->tile_m == y->tile_m && x->tile_n == y->tile_n &&
           x->tile_k == y->tile_k && x->patch_m == y->patch_m && x->patch_n == y->patch_n &&
           x->vector == y->vector && x->buffers == y->buffers && x->ptx == y->ptx;
}

static void free_kernels(Kernels *kernels)
{
    if (kernels->multiply)
        clReleaseKernel(kernels->multiply);
    if (kernels->helper)
        clReleaseKernel(kernels->helper);
    free(kernels);
}

static bool build_kernels(const RtDevice *device, Kernels *kernels, RtError *error)
{
    const MatmulPlan *plan = &kernels->plan;
    char options[256];
    snprintf(options, sizeof options,
             "-DTILE_M=%u -DTILE_N=%u -DTILE_K=%u -DPATCH_M=%u -DPATCH_N=%u -DVECTOR=%u "
             "-DBUFFERS=%u -DSPLIT_ITEMS=%d",
             plan->tile_m, plan->tile_n, plan->tile_k, plan->patch_m, plan->patch_n, plan->vector,
             plan->buffers, SPLIT_ITEMS);

    const char *ptx = plan->ptx ? plan->ptx : kernels_matmul_ptx_cl;
    const struct {
        const char *helper;
        const char *sources[6];
    } programs[] = {
        [MATMUL_CPU] = {NULL, {kernels_matmul_cpu_cl}},
        [MATMUL_GPU] = {"add_slices",
                        {kernels_matmul_quads_cl, kernels_matmul_gpu_cl, kernels_matmul_slices_cl}},
        [MATMUL_THIN] = {"add_slices",
                         {kernels_matmul_quads_cl, kernels_matmul_thin_cl,
                          kernels_matmul_slices_cl}},
        [MATMUL_TENSOR] = {"split",
                           {kernels_matmul_quads_cl, ptx, kernels_matmul_split_cl,
                            kernels_matmul_doubts_cl, kernels_matmul_tensor_cl}},
    };
    cl_program program = rt_build(device, programs[plan->method].sources, options, error);
    if (!program)
        return false;

    cl_int status;
    const char *helper = programs[plan->method].helper;
    kernels->multiply = clCreateKernel(program, "multiply", &status);
    if (status == CL_SUCCESS && helper)
        kernels->helper = clCreateKernel(program, helper, &status);
    clReleaseProgram(program);
    return rt_check(status, "creating a kernel", error);
}

const Kernels *matmul_kernels(Matmul *matmul, const MatmulPlan *plan, RtError *error)
{
    const Kernels wanted = {.plan = compiled_part(plan), .next = matmul->kernels};
    for (const Kernels *built = matmul->kernels; built; built = built->next)
        if (same_build(&built->plan, &wanted.plan))
            return built;

    Kernels *kernels = malloc(sizeof *kernels);
    if (!kernels) {
        rt_fail(error, "out of memory");
        return NULL;
    }
    *kernels = wanted;
    if (!build_kernels(matmul->device, kernels, error)) {
        free_kernels(kernels);
        return NULL;
    }
    return matmul->kernels = kernels;
}

/* OpenCL keeps a released buffer alive for the commands that are still to use it. */
static void drop_scratch(Matmul *matmul, ScratchUse use)
{
    if (matmul->scratch[use].buffer)
        clReleaseMemObject(matmul->scratch[use].buffer);
    matmul->scratch[use].buffer = NULL;
}

cl_mem matmul_scratch(Matmul *matmul, ScratchUse use, size_t bytes, RtError *error)
{
    if (!matmul->scratch[use].buffer || matmul->scratch[use].bytes < bytes) {
        drop_scratch(matmul, use);
        matmul->scratch[use].buffer = rt_buffer(matmul->device, bytes, NULL, error);
        matmul->scratch[use].bytes = bytes;
    }
    return matmul->scratch[use].buffer;
}

void matmul_empty_cache(Matmul *matmul)
{
    for (ScratchUse use = 0; use < SCRATCH_COUNT; use++)
        drop_scratch(matmul, use);
    while (matmul->kernels) {
        Kernels *first = matmul->kernels;
        matmul->kernels = first->next;
        free_kernels(first);
    }
}
