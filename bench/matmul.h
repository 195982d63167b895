/* The pieces of `clbench matmul`: a problem with a checkable answer, and the contenders. */
#pragma once

#include "bench/bench.h"
#include "bench/matmul_data.h"
#include "kernels/matmul/plan.h"

#include <glib.h>

/* matmul_problem.c */
typedef struct {
    const RtDevice *device;
    MatmulShape shape;
    float *a, *b, *c; /* on the host */
    cl_mem device_a, device_b, device_c;
    double *weights;   /* n of them, random */
    double *expected;  /* a * (b * weights) */
    double *tolerance; /* for each row: the part that depends only on a and b */
} Problem;

/* The caller calls problem_clear, after a failure too. */
bool problem_init(Problem *problem, const RtDevice *device, MatmulShape shape, const DataKind *data,
                  RtError *error);
void problem_clear(Problem *problem);
/* Fills both copies of c with NaN. */
bool problem_poison(Problem *problem, RtError *error);
/* Copies c from the device to the host. */
bool problem_fetch(Problem *problem, RtError *error);
/* Returns whether the host's c is a * b to the precision of floats. */
bool problem_check(const Problem *problem, RtError *error);

/* One way to multiply. */
typedef struct Contender Contender;
struct Contender {
    const char *name;
    const void *detail; /* tells apart contenders that share functions */
    /* Optional: whether it can run on this device. */
    bool (*is_present)(const RtDevice *device);
    /* Optional and untimed: leaves in `state` what `run` needs. */
    bool (*prepare)(const Contender *self, Problem *problem, void **state, RtError *error);
    /* Timed: multiplies once, and returns when the result is complete. */
    bool (*run)(Problem *problem, void *state, RtError *error);
    /* Untimed: brings the result to the host's c. NULL if `run` leaves it there. */
    bool (*fetch)(Problem *problem, void *state, RtError *error);
    /* Optional: frees a `state` that is not NULL. */
    void (*release)(void *state);
    bool is_ladder; /* too slow for large shapes on a CPU */
};

/* For contenders that work on the problem's own buffers. */
bool contender_wait(const Problem *problem, RtError *error);
bool contender_fetch(Problem *problem, void *state, RtError *error);

/* Each of these appends its contenders to an array of Contender. */
void add_ladder(GArray *contenders);
void add_tuned(GArray *contenders);
/* `text` is a plan as docs/matmul.md writes them, and must outlive the array. */
bool add_plan(GArray *contenders, const char *text, RtError *error);
void add_cublas(GArray *contenders);
/* These two are NULL where their libraries were not there to link with. */
__attribute__((weak)) void add_clblast(GArray *contenders, char **tuned_parameters);
__attribute__((weak)) void add_openblas(GArray *contenders);

/* The caller frees the text. */
char *plan_to_text(const MatmulPlan *plan);
