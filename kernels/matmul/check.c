/* Checks a plan against its kernel's assumptions and the hardware's limits. */
#include "kernels/matmul/internal.h"

/* Below these lengths, splitting costs more error than a plain loop can make. Above them, the rule
 * in doubts.cl does not hold. */
enum { TENSOR_MIN_K = 64, TENSOR_MAX_K = 1 << 20 };
enum { MAX_PATCH = 128, MAX_TILE_K = 4096, MAX_BUFFERS = 8, MAX_SLICES = 1024 };

static bool is_power_of_two(unsigned value)
{
    return value && !(value & (value - 1));
}

static const char *cpu_fault(const MatmulPlan *plan)
{
    if (!is_power_of_two(plan->vector) || plan->vector < 2 || plan->vector > 16)
        return "vector must be 2, 4, 8 or 16";
    if (plan->patch_n % plan->vector || plan->tile_n % plan->patch_n)
        return "a tile's width must be whole patches, and a patch's whole vectors";
    return plan->buffers == 1 && plan->slices == 1 ? NULL : "buffers and slices must be 1";
}

/* What all the kernels for GPUs assume. */
static const char *size_fault(const MatmulPlan *plan, MatmulShape shape, unsigned smallest)
{
    const unsigned sizes[] = {plan->tile_m, plan->tile_n, plan->tile_k, plan->patch_m,
                              plan->patch_n};
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++)
        if (!is_power_of_two(sizes[i]) || sizes[i] < smallest)
            return "sizes must be powers of two, from 1 (thin), 4 (gpu) or 16 (tensor)";
    if (plan->patch_m > plan->tile_m || plan->patch_n > plan->tile_n)
        return "a patch must fit in a tile";
    if (plan->vector != 1 && plan->vector != widest_vector(plan->method, shape))
        return "vector must be 1, or 4 if n and k are multiples of 4 (for the tensor method, if n "
               "is)";
    return NULL;
}

static const char *thin_fault(const MatmulPlan *plan, MatmulShape shape)
{
    if (plan->patch_n > 4 || plan->buffers != 1)
        return "the thin method needs a patch at most 4 wide, and 1 buffer";
    return size_fault(plan, shape, 1);
}

/* What gpu.cl and tensor.cl both assume. */
static const char *tiling_fault(const MatmulPlan *plan, MatmulShape shape, unsigned smallest)
{
    const char *fault = size_fault(plan, shape, smallest);
    if (fault)
        return fault;
    const size_t items = group_size(plan),
                 narrowest = plan->tile_m < plan->tile_n ? plan->tile_m : plan->tile_n;
    if (narrowest * plan->tile_k / 4 < items || plan->tile_n / 4 > items ||
        plan->tile_k / 4 > items)
        return "a group must copy its tiles in whole rounds of whole rows";
    return NULL;
}

static const char *tensor_fault(const MatmulHardware *hardware, const MatmulPlan *plan,
                                MatmulShape shape)
{
    if (!plan->ptx && hardware->nvidia_generation < 8)
        return "the tensor method needs an NVIDIA GPU of compute capability 8.0 or later";
    if (shape.k < TENSOR_MIN_K || shape.k > TENSOR_MAX_K)
        return "the tensor method needs a k from 64 to 1048576";
    if (plan->tile_k != STRIP || plan->buffers < 2)
        return "the tensor method needs a tile 16 deep, and 2 or more buffers";
    const char *fault = tiling_fault(plan, shape, STRIP);
    const MatmulPlan repair = matmul_repair_plan(plan, shape);
    return fault ? fault : tiling_fault(&repair, shape, 4);
}

static size_t local_bytes(const MatmulPlan *plan)
{
    if (plan->method == MATMUL_THIN)
        return (size_t)plan->tile_m * plan->tile_n * plan->tile_k * sizeof(float);
    const size_t a_rows = plan->method == MATMUL_CPU   ? 0
                          : plan->method == MATMUL_GPU ? (size_t)plan->tile_m + 4
                                                       : plan->tile_m;
    return (a_rows + plan->tile_n) * plan->tile_k * plan->buffers * sizeof(float);
}

static const char *hardware_fault(const MatmulHardware *hardware, const MatmulPlan *plan,
                                  MatmulShape shape)
{
    if (group_size(plan) > hardware->max_group)
        return "its groups are too large for the device";
    if (local_bytes(plan) > hardware->local_bytes)
        return "it needs more local memory than the device has";
    const size_t parts = parts_bytes(plan, shape), blocks = blocks_bytes(plan, shape);
    if (parts > hardware->max_buffer_bytes || blocks > hardware->max_buffer_bytes ||
        parts + blocks + matrices_bytes(shape) > hardware->memory_bytes)
        return "the device has no room for its scratch memory";
    return NULL;
}

const char *matmul_plan_fault(const MatmulHardware *hardware, const MatmulPlan *plan,
                              MatmulShape shape)
{
    if (!plan->tile_m || !plan->tile_n || !plan->tile_k || !plan->patch_m || !plan->patch_n ||
        !plan->buffers || !plan->slices)
        return "no size may be 0";
    if (plan->patch_m > MAX_PATCH || plan->patch_n > MAX_PATCH || plan->tile_k > MAX_TILE_K ||
        plan->buffers > MAX_BUFFERS || plan->slices > MAX_SLICES)
        return "the limits are patches of 128x128, tiles 4096 deep, 8 buffers and 1024 slices";

    const char *fault = plan->method == MATMUL_CPU    ? cpu_fault(plan)
                        : plan->method == MATMUL_THIN ? thin_fault(plan, shape)
                        : plan->method == MATMUL_GPU  ? tiling_fault(plan, shape, 4)
                                                      : tensor_fault(hardware, plan, shape);
    return fault ? fault : hardware_fault(hardware, plan, shape);
}
