/* Chapter 4's four solutions as contenders. */
#include "bench/bench.h"
#include "bench/matmul.h"

extern const char solutions_04_matmul_1_naive_kernel_cl[],
    solutions_04_matmul_2_coalesced_kernel_cl[], solutions_04_matmul_3_tiled_kernel_cl[],
    solutions_04_matmul_4_register_blocks_kernel_cl[];

#define TILE 16
#define BLOCK 4
#define OPTIONS "-DTILE=" G_STRINGIFY(TILE) " -DBLOCK=" G_STRINGIFY(BLOCK)

typedef struct {
    const char *name;
    const char *source;
    size_t block;      /* a work-item computes block x block results */
    bool down_columns; /* which way dimension 0 runs */
} Rung;

static const Rung rungs[] = {
    {"naive", solutions_04_matmul_1_naive_kernel_cl, 1, true},
    {"coalesced", solutions_04_matmul_2_coalesced_kernel_cl, 1, false},
    {"tiled", solutions_04_matmul_3_tiled_kernel_cl, 1, false},
    {"blocked", solutions_04_matmul_4_register_blocks_kernel_cl, BLOCK, false},
};

typedef struct {
    cl_kernel kernel;
    RtRange range;
} Launch;

static bool prepare(const Contender *self, Problem *problem, void **state, RtError *error)
{
    const Rung *rung = self->detail;
    Launch *launch = *state = g_new(Launch, 1);
    const size_t down = (problem->shape.m + rung->block - 1) / rung->block;
    const size_t across = (problem->shape.n + rung->block - 1) / rung->block;
    launch->range = rung->down_columns ? (RtRange){{down, across}, {TILE, TILE}}
                                       : (RtRange){{across, down}, {TILE, TILE}};
    g_autofree char *name = g_strconcat("matmul_", rung->name, NULL);
    launch->kernel = bench_kernel(problem->device, rung->source, OPTIONS, name, error);
    return launch->kernel != NULL;
}

static bool run(Problem *problem, void *state, RtError *error)
{
    const Launch *launch = state;
    const cl_uint m = problem->shape.m, n = problem->shape.n, k = problem->shape.k;
    return rt_launch(problem->device, launch->kernel, launch->range,
                     RT_ARGS(RT_ARG(m), RT_ARG(n), RT_ARG(k), RT_ARG(problem->device_a),
                             RT_ARG(problem->device_b), RT_ARG(problem->device_c)),
                     error) &&
           contender_wait(problem, error);
}

static void release(void *state)
{
    Launch *launch = state;
    g_clear_pointer(&launch->kernel, clReleaseKernel);
    g_free(launch);
}

void add_ladder(GArray *contenders)
{
    for (size_t i = 0; i < G_N_ELEMENTS(rungs); i++) {
        const Contender contender = {rungs[i].name, &rungs[i],       NULL,    prepare,
                                     run,           contender_fetch, release, .is_ladder = true};
        g_array_append_val(contenders, contender);
    }
}
