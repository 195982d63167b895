/* What the files of kernels/matmul share with each other. */
#pragma once

#include "kernels/matmul/plan.h"

/* The sizes that split.cl works in, and that of its Strip. */
enum { WARP = 32, STRIP = 16, SPLIT_ITEMS = 512, STRIP_RECORD_BYTES = (3 * STRIP + 4) * 4 };

/* The kernels of one program. */
typedef struct Kernels {
    MatmulPlan plan; /* the part of it that is compiled in */
    cl_kernel multiply;
    cl_kernel helper; /* add_slices, split or NULL, by method */
    struct Kernels *next;
} Kernels;

typedef enum {
    SCRATCH_PARTS,  /* see parts_bytes */
    SCRATCH_BLOCKS, /* see blocks_bytes */
    SCRATCH_STRIPS, /* split.cl's record of each strip */
    SCRATCH_SPANS,  /* what tensor.cl leaves for gpu.cl to do in each tile */
    SCRATCH_A,      /* the device's copies of the host's arrays */
    SCRATCH_B,
    SCRATCH_C,
    SCRATCH_COUNT
} ScratchUse;

struct Matmul {
    const RtDevice *device;
    MatmulHardware hardware;
    /* Planning takes about as long as a small multiply, and shapes tend to repeat. */
    MatmulShape last_shape;
    MatmulPlan last_plan;
    Kernels *kernels;
    struct {
        cl_mem buffer;
        size_t bytes;
    } scratch[SCRATCH_COUNT];
};

/* cache.c. `matmul` owns what these return; each is made when it is first needed. */
const Kernels *matmul_kernels(Matmul *matmul, const MatmulPlan *plan, RtError *error);
cl_mem matmul_scratch(Matmul *matmul, ScratchUse use, size_t bytes, RtError *error);
void matmul_empty_cache(Matmul *matmul);

/* A multiply whose sizes and buffers have been checked. Only k may be 0. */
typedef struct {
    cl_uint m, n, k;
    cl_mem a, b, c;
} Operands;

/* launch.c */
bool matmul_launch(Matmul *matmul, const MatmulPlan *plan, const Operands *in, RtError *error);

static inline size_t divide_up(size_t value, size_t divisor)
{
    return (value + divisor - 1) / divisor;
}

static inline size_t round_up(size_t value, size_t multiple)
{
    return divide_up(value, multiple) * multiple;
}

/* The most floats in one load that the method can use on this shape, on a GPU. */
static inline unsigned widest_vector(MatmulMethod method, MatmulShape shape)
{
    return shape.n % 4 || (shape.k % 4 && method != MATMUL_TENSOR) ? 1 : 4;
}

static inline size_t count_tiles(const MatmulPlan *plan, size_t m, size_t n)
{
    return divide_up(m, plan->tile_m) * divide_up(n, plan->tile_n);
}

/* Whole strips, so that a tensor plan and its repair plan cut k alike. */
static inline size_t slice_length(const MatmulPlan *plan, size_t k)
{
    return round_up(round_up(divide_up(k ? k : 1, plan->slices), STRIP), plan->tile_k);
}

/* Rounding their length up can leave fewer than the plan asks for. */
static inline size_t count_slices(const MatmulPlan *plan, size_t k)
{
    return k ? divide_up(k, slice_length(plan, k)) : 1;
}

static inline size_t group_size(const MatmulPlan *plan)
{
    const size_t patches = (size_t)(plan->tile_m / plan->patch_m) * (plan->tile_n / plan->patch_n);
    if (plan->method == MATMUL_THIN)
        return patches * plan->tile_k;
    return plan->method == MATMUL_CPU ? 1 : plan->method == MATMUL_GPU ? patches : patches * WARP;
}

static inline size_t matrices_bytes(MatmulShape shape)
{
    return ((shape.m + shape.n) * shape.k + shape.m * shape.n) * sizeof(float);
}

/* The size of the SCRATCH_PARTS buffer: a copy of c for each slice. */
static inline size_t parts_bytes(const MatmulPlan *plan, MatmulShape shape)
{
    return plan->slices > 1 ? plan->slices * shape.m * shape.n * sizeof(float) : 0;
}

/* The size of the SCRATCH_BLOCKS buffer: the split a and b. */
static inline size_t blocks_bytes(const MatmulPlan *plan, MatmulShape shape)
{
    const size_t lines = round_up(shape.m, plan->tile_m) + round_up(shape.n, plan->tile_n);
    return plan->method == MATMUL_TENSOR ? lines * round_up(shape.k, STRIP) * sizeof(float) : 0;
}
