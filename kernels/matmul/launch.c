/* Enqueues the kernels that carry out a plan. */
#include "kernels/matmul/internal.h"

enum { SUM_ITEMS = 128 }; /* in a group of add_slices */

#define SIZES(in) RT_ARG((in)->m), RT_ARG((in)->n), RT_ARG((in)->k)

static bool launch_cpu(Matmul *matmul, const MatmulPlan *plan, const Operands *in, RtError *error)
{
    const Kernels *kernels = matmul_kernels(matmul, plan, error);
    const RtRange range = {{divide_up(in->n, plan->tile_n), divide_up(in->m, plan->tile_m)},
                           {1, 1}};
    const RtArg panels = {sizeof(float) * plan->tile_k * plan->tile_n, NULL};
    return kernels && rt_launch(matmul->device, kernels->multiply, range,
                                RT_ARGS(SIZES(in), RT_ARG(in->a), RT_ARG(in->b), RT_ARG(in->c),
                                        RT_ARG(plan->tile_m), RT_ARG(plan->tile_n), panels),
                                error);
}

/* One group for each tile of each slice. */
static RtRange tile_range(const MatmulPlan *plan, const Operands *in)
{
    const size_t items = group_size(plan);
    return (RtRange){{count_tiles(plan, in->m, in->n) * items, count_slices(plan, in->k)},
                     {items, 1}};
}

/* The gpu and thin methods. `spans` is NULL, or limits the work as gpu.cl describes. */
static bool launch_plain(Matmul *matmul, const MatmulPlan *plan, const Operands *in, cl_mem parts,
                         cl_mem spans, RtError *error)
{
    const Kernels *kernels = matmul_kernels(matmul, plan, error);
    const cl_uint slice_k = slice_length(plan, in->k), slices = count_slices(plan, in->k);
    const RtArg args[] = {SIZES(in),     RT_ARG(in->a),   RT_ARG(in->b),
                          RT_ARG(parts), RT_ARG(slice_k), RT_ARG(spans)};
    /* thin.cl takes no spans. */
    const size_t arg_count = sizeof args / sizeof args[0] - (plan->method == MATMUL_THIN);
    if (!kernels ||
        !rt_launch(matmul->device, kernels->multiply, tile_range(plan, in), args, arg_count, error))
        return false;

    const cl_ulong length = (cl_ulong)in->m * in->n;
    const size_t most = matmul->hardware.max_group, items = most < SUM_ITEMS ? most : SUM_ITEMS;
    return slices == 1 ||
           rt_launch(matmul->device, kernels->helper, (RtRange){{length}, {items}},
                     RT_ARGS(RT_ARG(length), RT_ARG(slices), RT_ARG(parts), RT_ARG(in->c)), error);
}

/* Splits a and b, multiplies the halves, and repairs the tiles that this left in doubt. */
static bool launch_tensor(Matmul *matmul, const MatmulPlan *plan, const Operands *in, cl_mem parts,
                          RtError *error)
{
    const Kernels *kernels = matmul_kernels(matmul, plan, error);
    if (!kernels)
        return false;

    const cl_uint a_strips = round_up(in->m, plan->tile_m) / STRIP;
    const cl_uint strips = a_strips + round_up(in->n, plan->tile_n) / STRIP;
    const cl_uint slice_k = slice_length(plan, in->k);
    const size_t slices = count_slices(plan, in->k);
    const MatmulShape shape = {in->m, in->n, in->k};
    const size_t bytes[] = {
        [SCRATCH_BLOCKS] = blocks_bytes(plan, shape),
        [SCRATCH_STRIPS] = slices * strips * STRIP_RECORD_BYTES,
        [SCRATCH_SPANS] = slices * count_tiles(plan, in->m, in->n) * sizeof(cl_uint2),
    };
    cl_mem scratch[SCRATCH_COUNT];
    for (ScratchUse use = SCRATCH_BLOCKS; use <= SCRATCH_SPANS; use++) {
        scratch[use] = matmul_scratch(matmul, use, bytes[use], error);
        if (!scratch[use])
            return false;
    }

    const RtArg a = RT_ARG(in->a), b = RT_ARG(in->b);
    const RtArg blocks = RT_ARG(scratch[SCRATCH_BLOCKS]), records = RT_ARG(scratch[SCRATCH_STRIPS]);
    const RtRange each_strip = {{(size_t)strips * SPLIT_ITEMS, slices}, {SPLIT_ITEMS, 1}};
    const MatmulPlan repair = matmul_repair_plan(plan, shape);
    return rt_launch(matmul->device, kernels->helper, each_strip,
                     RT_ARGS(SIZES(in), a, b, RT_ARG(slice_k), RT_ARG(a_strips), blocks, records),
                     error) &&
           rt_launch(matmul->device, kernels->multiply, tile_range(plan, in),
                     RT_ARGS(SIZES(in), a, b, RT_ARG(parts), RT_ARG(slice_k), RT_ARG(a_strips),
                             RT_ARG(strips), blocks, records, RT_ARG(scratch[SCRATCH_SPANS])),
                     error) &&
           launch_plain(matmul, &repair, in, parts, scratch[SCRATCH_SPANS], error);
}

bool matmul_launch(Matmul *matmul, const MatmulPlan *plan, const Operands *in, RtError *error)
{
    if (plan->method == MATMUL_CPU)
        return launch_cpu(matmul, plan, in, error);

    const size_t bytes = parts_bytes(plan, (MatmulShape){in->m, in->n, in->k});
    cl_mem parts =
        count_slices(plan, in->k) > 1 ? matmul_scratch(matmul, SCRATCH_PARTS, bytes, error) : in->c;
    return parts &&
           (plan->method == MATMUL_TENSOR ? launch_tensor(matmul, plan, in, parts, error)
                                          : launch_plain(matmul, plan, in, parts, NULL, error));
}
