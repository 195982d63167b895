/* kernels/matmul as contenders: through each of its interfaces, and under plans given as text. */
#include "bench/matmul.h"

#include <stdio.h>

static const char *const method_names[] = {
    [MATMUL_CPU] = "cpu", [MATMUL_GPU] = "gpu", [MATMUL_TENSOR] = "tensor", [MATMUL_THIN] = "thin"};

#define PLAN_FORMAT "tile=%ux%ux%u,patch=%ux%u,vector=%u,buffers=%u,slices=%u"

char *plan_to_text(const MatmulPlan *plan)
{
    return g_strdup_printf("%s," PLAN_FORMAT, method_names[plan->method], plan->tile_m,
                           plan->tile_n, plan->tile_k, plan->patch_m, plan->patch_n, plan->vector,
                           plan->buffers, plan->slices);
}

static bool plan_from_text(const char *text, MatmulPlan *plan)
{
    *plan = (MatmulPlan){0};
    if (sscanf(text, "%*[a-z]," PLAN_FORMAT, &plan->tile_m, &plan->tile_n, &plan->tile_k,
               &plan->patch_m, &plan->patch_n, &plan->vector, &plan->buffers, &plan->slices) != 8)
        return false;
    /* Writing it out again finds the method, and any stray text or overflow. */
    for (plan->method = 0; plan->method < G_N_ELEMENTS(method_names); plan->method++) {
        g_autofree char *again = plan_to_text(plan);
        if (g_str_equal(again, text))
            return true;
    }
    return false;
}

typedef struct {
    Matmul *matmul;
    MatmulPlan plan;
} State;

static bool prepare(const Contender *self, Problem *problem, void **result, RtError *error)
{
    State *state = *result = g_new0(State, 1);
    state->matmul = matmul_new(problem->device, error);
    if (!state->matmul)
        return false;
    if (self->detail)
        return plan_from_text(self->detail, &state->plan);
    state->plan = matmul_portable_plan(matmul_hardware(state->matmul), problem->shape);
    return true;
}

static bool run_buffers(Problem *problem, void *data, RtError *error)
{
    const State *state = data;
    return matmul_enqueue(state->matmul, problem->shape, problem->device_a, problem->device_b,
                          problem->device_c, error) &&
           contender_wait(problem, error);
}

static bool run_arrays(Problem *problem, void *data, RtError *error)
{
    const State *state = data;
    return matmul_arrays(state->matmul, problem->shape, problem->a, problem->b, problem->c, error);
}

static bool run_plan(Problem *problem, void *data, RtError *error)
{
    const State *state = data;
    return matmul_enqueue_plan(state->matmul, &state->plan, problem->shape, problem->device_a,
                               problem->device_b, problem->device_c, error) &&
           contender_wait(problem, error);
}

static void release(void *data)
{
    State *state = data;
    matmul_free(state->matmul);
    g_free(state);
}

/* On a CPU, `tuned` is the portable code already. */
static bool is_gpu(const RtDevice *device)
{
    return !device->is_cpu;
}

void add_tuned(GArray *contenders)
{
    const Contender tuned[] = {
        {"portable", NULL, is_gpu, prepare, run_plan, contender_fetch, release, false},
        {"tuned", NULL, NULL, prepare, run_buffers, contender_fetch, release, false},
        {"tuned-arrays", NULL, NULL, prepare, run_arrays, NULL, release, false},
    };
    g_array_append_vals(contenders, tuned, G_N_ELEMENTS(tuned));
}

bool add_plan(GArray *contenders, const char *text, RtError *error)
{
    MatmulPlan plan;
    if (!plan_from_text(text, &plan))
        return rt_fail(error,
                       "\"%s\" is not a plan. One looks like "
                       "gpu,tile=64x64x16,patch=4x4,vector=4,buffers=2,slices=1",
                       text);
    const Contender contender = {text,    text, NULL, prepare, run_plan, contender_fetch,
                                 release, false};
    g_array_append_val(contenders, contender);
    return true;
}
