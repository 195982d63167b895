/* Chooses a kernel and its sizes for a shape, by a rough model of the time that each would take. */
#include "kernels/matmul/internal.h"

#include <limits.h>
#include <math.h>

/* Cuts c into tiles that share the work evenly between the cores. Each tile packs its own copy of
 * its part of b, so tall tiles are cheaper, and each reads its rows of a, so wide ones are too. */
static MatmulPlan cpu_plan(const MatmulHardware *hardware, MatmulShape shape)
{
    /* 12 sums, 2 vectors of b and 1 of a fill 15 of the 16 registers that AVX2 has. */
    const unsigned vector = hardware->vector >= 16 ? 16 : hardware->vector >= 8 ? 8 : 4;
    MatmulPlan plan = {MATMUL_CPU,       .tile_k = 256, .patch_m = 6, .patch_n = 2 * vector,
                       .vector = vector, .buffers = 1,  .slices = 1};

    /* A block of b should take half of a 512 KB L2 cache. */
    const size_t block_bytes =
        hardware->local_bytes < 256 << 10 ? hardware->local_bytes : 256 << 10;
    const size_t widest = block_bytes / sizeof(float) / plan.tile_k / plan.patch_n * plan.patch_n;
    const size_t cores = hardware->compute_units, fewest_across = divide_up(shape.n, widest);

    double best = INFINITY;
    for (size_t down = 1; down <= cores; down++) {
        /* With fewer tiles than this, some cores would idle in the last round. */
        const size_t across = round_up(fewest_across * down, cores) / down;
        const size_t tile_m = round_up(divide_up(shape.m, down), plan.patch_m);
        const size_t tile_n = round_up(divide_up(shape.n, across), plan.patch_n);
        const size_t tiles = divide_up(shape.m, tile_m) * divide_up(shape.n, tile_n);
        /* Packing costs as much as 24 more rows would, and fetching a as much as 8 columns. */
        const double cost = (double)divide_up(tiles, cores) * (tile_m + 24) * (tile_n + 8);
        if (cost < best) {
            best = cost;
            plan.tile_m = tile_m;
            plan.tile_n = tile_n;
        }
    }
    return plan;
}

/* A tiling for GPUs, with figures fitted to timings on an H100. */
typedef struct {
    MatmulPlan plan;
    double speed[2];   /* multiply-adds a nanosecond on one compute unit, with vector 4 and 1 */
    double overhead;   /* a group takes as long to start and end as this many steps of k */
    unsigned resident; /* groups that a compute unit holds at once */
    double latency;    /* a wave of w groups takes as long as hypot(w, latency) */
    unsigned oldest, newest; /* the nvidia_generations that it suits */
} Candidate;

static const Candidate candidates[] = {
    {{MATMUL_THIN, 1, 1, 512, 1, 1, .buffers = 1}, {6.7, 6.9}, 3700, 3, 0.6, 0, UINT_MAX},
    {{MATMUL_THIN, 1, 32, 64, 1, 4, .buffers = 1}, {44, 42}, 310, 1, 2.5, 0, UINT_MAX},
    {{MATMUL_THIN, 4, 1, 128, 4, 1, .buffers = 1}, {23.2, 24.3}, 670, 8, 4.6, 0, UINT_MAX},
    {{MATMUL_THIN, 4, 16, 32, 4, 4, .buffers = 1}, {35, 32}, 160, 6, 1.9, 0, UINT_MAX},
    {{MATMUL_THIN, 4, 64, 16, 4, 4, .buffers = 1}, {52, 37}, 49, 3, 0.9, 0, UINT_MAX},
    {{MATMUL_THIN, 4, 256, 1, 4, 4, .buffers = 1}, {51, 45}, 1, 32, 3.6, 0, UINT_MAX},
    {{MATMUL_THIN, 16, 1, 32, 4, 1, .buffers = 1}, {17.8, 19.6}, 270, 8, 2.4, 0, UINT_MAX},
    {{MATMUL_THIN, 64, 1, 8, 4, 1, .buffers = 1}, {26.6, 18.3}, 1, 1, 2.7, 0, UINT_MAX},
    {{MATMUL_GPU, 16, 64, 16, 4, 4, .buffers = 2}, {105, 93}, 6, 12, 1.5, 0, UINT_MAX},
    {{MATMUL_GPU, 32, 32, 8, 4, 4, .buffers = 1}, {107, 96}, 1, 12, 2.2, 0, UINT_MAX},
    {{MATMUL_GPU, 32, 32, 16, 4, 4, .buffers = 2}, {107, 100}, 10, 12, 1.5, 0, UINT_MAX},
    {{MATMUL_GPU, 32, 128, 16, 8, 4, .buffers = 2}, {150, 161}, 6, 5, 0.6, 0, UINT_MAX},
    {{MATMUL_GPU, 64, 16, 32, 4, 4, .buffers = 2}, {88, 93}, 19, 6, 1.4, 0, UINT_MAX},
    {{MATMUL_GPU, 64, 128, 16, 8, 8, .buffers = 2}, {192, 191}, 15, 3, 0.6, 0, UINT_MAX},
    {{MATMUL_GPU, 128, 64, 16, 8, 8, .buffers = 2}, {179, 158}, 18, 3, 0.4, 0, UINT_MAX},
    /* This needs nearly 255 registers for each work-item. */
    {{MATMUL_GPU, 128, 128, 16, 16, 8, .buffers = 2}, {198, 185}, 26, 2, 0.5, 5, UINT_MAX},
    /* How tensor cores round varies by generation, and only this one's have been tested. */
    {{MATMUL_TENSOR, 64, 64, 16, 32, 32, .buffers = 4}, {686, 641}, 130, 1, 0.9, 9, 9},
    {{MATMUL_TENSOR, 128, 64, 16, 32, 64, .buffers = 4}, {595, 518}, 190, 2, 0.1, 9, 9},
};

static double arithmetic_nanoseconds(const MatmulHardware *hardware, const Candidate *candidate,
                                     const MatmulPlan *plan, MatmulShape shape)
{
    const double one_group = (slice_length(plan, shape.k) + candidate->overhead) * plan->tile_m *
                             plan->tile_n / candidate->speed[plan->vector == 1];

    /* A compute unit runs its groups in waves, and a thin last wave cannot hide its waiting. */
    const size_t groups = divide_up(
        count_tiles(plan, shape.m, shape.n) * count_slices(plan, shape.k), hardware->compute_units);
    const size_t waves = groups / candidate->resident, rest = groups % candidate->resident;
    return one_group * (waves * hypot(candidate->resident, candidate->latency) +
                        (rest ? hypot(rest, candidate->latency) : 0));
}

static double estimate_nanoseconds(const MatmulHardware *hardware, const Candidate *candidate,
                                   const MatmulPlan *plan, MatmulShape shape)
{
    /* Rates are in bytes a nanosecond. */
    const double memory_rate = 2900, parts_rate = 3600, blocks_rate = 1050;
    const double launch = 2800, each_slice = 20, two_launches = 6200;

    /* Arithmetic and memory traffic overlap, but not perfectly when they take about as long. */
    const double arithmetic = arithmetic_nanoseconds(hardware, candidate, plan, shape);
    const double memory = matrices_bytes(shape) / memory_rate;
    double time = sqrt(hypot(arithmetic * arithmetic, memory * memory));
    if (plan->slices > 1)
        time += launch + plan->slices * each_slice + parts_bytes(plan, shape) / parts_rate;
    if (plan->method == MATMUL_TENSOR)
        time += two_launches + blocks_bytes(plan, shape) / blocks_rate;
    return time;
}

static bool suits(const Candidate *candidate, const MatmulHardware *hardware, MatmulShape shape)
{
    /* A narrower tile would use only part of each 32 bytes of b that it fetched. */
    const bool wide_enough = candidate->plan.tile_n >= 8 || shape.n <= 8;
    return wide_enough && hardware->nvidia_generation >= candidate->oldest &&
           hardware->nvidia_generation <= candidate->newest;
}

static MatmulPlan gpu_plan(const MatmulHardware *hardware, MatmulShape shape, bool portable)
{
    static const unsigned slice_counts[] = {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128, 256, 512};
    MatmulPlan best = {0};
    double best_time = INFINITY;
    for (size_t i = 0; i < sizeof candidates / sizeof candidates[0]; i++) {
        const Candidate *candidate = &candidates[i];
        MatmulPlan plan = candidate->plan;
        if ((portable && plan.method == MATMUL_TENSOR) || !suits(candidate, hardware, shape))
            continue;
        plan.vector = widest_vector(plan.method, shape);
        for (size_t j = 0; j < sizeof slice_counts / sizeof slice_counts[0]; j++) {
            plan.slices = slice_counts[j];
            if (matmul_plan_fault(hardware, &plan, shape))
                break;
            const double time = estimate_nanoseconds(hardware, candidate, &plan, shape);
            if (time < best_time) {
                best_time = time;
                best = plan;
            }
        }
    }
    /* The CPU kernel needs groups of only one, so it runs where no candidate does. */
    return isfinite(best_time) ? best : cpu_plan(hardware, shape);
}

MatmulPlan matmul_plan(const MatmulHardware *hardware, MatmulShape shape)
{
    return hardware->is_cpu ? cpu_plan(hardware, shape) : gpu_plan(hardware, shape, false);
}

MatmulPlan matmul_portable_plan(const MatmulHardware *hardware, MatmulShape shape)
{
    return hardware->is_cpu ? cpu_plan(hardware, shape) : gpu_plan(hardware, shape, true);
}

MatmulPlan matmul_repair_plan(const MatmulPlan *tensor, MatmulShape shape)
{
    MatmulPlan plan = *tensor;
    plan.method = MATMUL_GPU;
    plan.patch_m = plan.patch_n = 8;
    plan.buffers = 2;
    plan.vector = widest_vector(MATMUL_GPU, shape);
    plan.ptx = NULL;
    return plan;
}
