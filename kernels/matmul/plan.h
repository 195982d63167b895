/* Decides how a multiply is done: which kernel, with which sizes. matmul_enqueue does this by
 * itself; benchmarks, tests and tuners use this header to see a plan or to impose another. */
#pragma once

#include "kernels/matmul/matmul.h"

typedef enum { MATMUL_CPU, MATMUL_GPU, MATMUL_TENSOR, MATMUL_THIN } MatmulMethod;

typedef struct {
    MatmulMethod method;
    unsigned tile_m, tile_n;   /* the part of c that one group computes */
    unsigned tile_k;           /* how much of k it takes on at a time */
    unsigned patch_m, patch_n; /* the part of a tile that stays in registers */
    unsigned vector;           /* floats in one load */
    unsigned buffers;          /* sets of tiles in local memory */
    unsigned slices;           /* parts that k is cut into, to make more groups */
    const char *ptx;           /* a stand-in for ptx.cl, or NULL */
} MatmulPlan;

/* What plans depend on. */
typedef struct {
    bool is_cpu;
    unsigned compute_units;
    unsigned vector; /* floats in a native vector */
    size_t max_group;
    cl_ulong local_bytes, max_buffer_bytes, memory_bytes;
    unsigned nvidia_generation; /* the major compute capability, or 0 */
} MatmulHardware;

const MatmulHardware *matmul_hardware(const Matmul *matmul);

/* The plan expected to be fastest. Neither m nor n is 0. */
MatmulPlan matmul_plan(const MatmulHardware *hardware, MatmulShape shape);
/* The same, among the plans that use nothing but OpenCL C. */
MatmulPlan matmul_portable_plan(const MatmulHardware *hardware, MatmulShape shape);
/* The MATMUL_GPU plan that computes the doubted tiles of a MATMUL_TENSOR plan again. */
MatmulPlan matmul_repair_plan(const MatmulPlan *tensor, MatmulShape shape);

/* Says which of its kernel's assumptions or the hardware's limits the plan breaks, or returns NULL.
 * The text is static. */
const char *matmul_plan_fault(const MatmulHardware *hardware, const MatmulPlan *plan,
                              MatmulShape shape);

/* matmul_enqueue, with the caller's plan. */
bool matmul_enqueue_plan(Matmul *matmul, const MatmulPlan *plan, MatmulShape shape, cl_mem a,
                         cl_mem b, cl_mem c, RtError *error);
