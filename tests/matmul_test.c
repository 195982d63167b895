/* kernels/matmul, on the default device or on $DEVICE. The tensor path runs on real tensor cores
 * where there are some, and on an emulation of them elsewhere. */
#include "kernels/matmul/internal.h"
#include "tests/matmul/awkward.h"
#include "tests/matmul/trial.h"
#include "tests/support/harness.h"

#include <glib.h>

extern const char tests_matmul_emulated_ptx_cl[];

static const MatmulHardware H100 = {.compute_units = 132,
                                    .vector = 1,
                                    .max_group = 1024,
                                    .local_bytes = 48 << 10,
                                    .max_buffer_bytes = 20ul << 30,
                                    .memory_bytes = 80ul << 30,
                                    .nvidia_generation = 9};

static RtDevice device;
static Matmul *matmul;
static RtError error;

#define assert_ok(call) ck_assert_msg(call, "%s", error.text)
#define assert_refused(call, words) \
    ck_assert_msg(!(call) && strstr(error.text, words), "not refused with \"%s\"", words)

static void set_up(void)
{
    assert_ok(rt_open(&device, g_getenv("DEVICE"), &error));
    matmul = matmul_new(&device, &error);
    assert_ok(matmul);
}

static void tear_down(void)
{
    matmul_free(matmul);
    rt_close(&device);
}

static size_t random_size(GRand *random, int most_bits)
{
    return g_rand_int_range(random, 1, 2 << g_rand_int_range(random, 0, most_bits));
}

START_TEST(any_shape_and_any_data_meet_the_bound)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 150; i++) {
        const MatmulShape shape = {random_size(random, 8), random_size(random, 10),
                                   random_size(random, 10)};
        trial(matmul, NULL, shape, nth_kind(i % count_kinds()));
    }
    trial(matmul, NULL, (MatmulShape){70, 90, 0}, kind_named("uniform"));
    trial(matmul, NULL, (MatmulShape){7, 19, 100003}, kind_named("positive"));
}
END_TEST

/* Shapes for which an H100 takes its small, middle and large tiles. */
static const size_t sides[] = {64, 640, 4096};

START_TEST(gpu_kernel_meets_the_bound)
{
    MatmulPlan plan = matmul_portable_plan(&H100, (MatmulShape){sides[_i], sides[_i], sides[_i]});
    plan.vector = _i == 1 ? 1 : 4;
    const size_t odd = plan.vector == 1;
    for (size_t kind = 0; kind < count_kinds(); kind++) {
        plan.slices = 1 + kind % 4;
        trial(matmul, &plan, (MatmulShape){131, 136 + odd, 148 + 3 * odd}, nth_kind(kind));
    }
    trial(matmul, &plan, (MatmulShape){70, 92, 0}, kind_named("uniform"));
    trial(matmul, &plan, (MatmulShape){1, plan.vector, plan.vector}, kind_named("uniform"));
    trial(matmul, &plan, (MatmulShape){10 * plan.tile_m + 1, plan.tile_n + 4, 4},
          kind_named("uniform"));
}
END_TEST

/* One shape with few rows, and one with few columns. */
static const MatmulShape thin_shapes[] = {{.m = 1, .n = 4096, .k = 4096},
                                          {.m = 1 << 20, .n = 1, .k = 32}};

START_TEST(thin_kernel_meets_the_bound)
{
    MatmulPlan plan = matmul_plan(&H100, thin_shapes[_i]);
    ck_assert_int_eq(plan.method, MATMUL_THIN);
    const size_t odd = plan.vector == 1;
    for (size_t kind = 0; kind < count_kinds(); kind++) {
        plan.slices = 1 + kind % 3;
        trial(matmul, &plan, (MatmulShape){plan.tile_m + 3, 36 + odd, 600 + odd}, nth_kind(kind));
    }
    trial(matmul, &plan, (MatmulShape){3, 4, 0}, kind_named("uniform"));
}
END_TEST

static bool has_tensor_cores(void)
{
    return matmul_hardware(matmul)->nvidia_generation >= 8;
}

static MatmulPlan tensor_plan(MatmulShape shape)
{
    MatmulPlan plan = matmul_plan(&H100, (MatmulShape){4096, 4096, 4096});
    ck_assert_int_eq(plan.method, MATMUL_TENSOR);
    plan.vector = widest_vector(MATMUL_TENSOR, shape);
    if (!has_tensor_cores()) {
        /* The emulation is slow. */
        plan.tile_m = plan.tile_n = 32;
        plan.patch_m = 32;
        plan.patch_n = 16;
        plan.ptx = tests_matmul_emulated_ptx_cl;
    }
    return plan;
}

/* Returns how many tiles had to be computed again in plain floats. */
static size_t tensor_trial(MatmulShape shape, unsigned slices, const DataKind *data)
{
    MatmulPlan plan = tensor_plan(shape);
    plan.slices = slices;
    trial(matmul, &plan, shape, data);

    const size_t tiles = count_tiles(&plan, shape.m, shape.n) * count_slices(&plan, shape.k);
    g_autofree cl_uint2 *spans = g_new(cl_uint2, tiles);
    ck_assert_int_eq(clEnqueueReadBuffer(device.queue, matmul->scratch[SCRATCH_SPANS].buffer,
                                         CL_TRUE, 0, tiles * sizeof *spans, spans, 0, NULL, NULL),
                     CL_SUCCESS);
    size_t count = 0;
    for (size_t i = 0; i < tiles; i++)
        count += spans[i].s[1] != 0;
    return count;
}

START_TEST(tensor_path_meets_the_bound)
{
    /* The first three are small enough to emulate. */
    const struct {
        MatmulShape shape;
        unsigned slices;
    } runs[] = {{{37, 41, 64}, 1},    {{33, 8, 601}, 2},     {{68, 72, 80}, 1},
                {{260, 388, 400}, 1}, {{301, 259, 1001}, 3}, {{301, 260, 1001}, 1},
                {{131, 68, 20000}, 1}};
    for (size_t i = 0; i < (has_tensor_cores() ? G_N_ELEMENTS(runs) : 3); i++)
        for (size_t kind = 0; kind < count_kinds(); kind++)
            tensor_trial(runs[i].shape, runs[i].slices, nth_kind(kind));
}
END_TEST

START_TEST(tensor_path_repeats_a_tile_only_where_it_must)
{
    const char *once[] = {"normal",         "positive",      "identity",  "sparse",
                          "band",           "triangular",    "wide",      "softmax",
                          "scaled-lines",   "denormal",      "underflow", "almost-faint",
                          "few-faint-in-a", "few-faint-in-b"};
    const char *twice[] = {"faint", "special"};
    const MatmulShape shape = {.m = 37, .n = 41, .k = 333};
    for (size_t i = 0; i < G_N_ELEMENTS(once); i++)
        ck_assert_msg(tensor_trial(shape, 1, kind_named(once[i])) == 0, "%s", once[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(twice); i++)
        ck_assert_msg(tensor_trial(shape, 1, kind_named(twice[i])) > 0, "%s", twice[i]);

    /* Over so long a k, only lines that are known to be dense leave room for the drift. */
    const MatmulShape deep = {.m = 16, .n = 16, .k = 50000};
    if (has_tensor_cores()) {
        ck_assert_uint_eq(tensor_trial(deep, 1, kind_named("normal")), 0);
        ck_assert_uint_eq(tensor_trial(deep, 1, kind_named("half-empty")), 1);
    }
}
END_TEST

/* Small enough for matmul_simulator_test.sh, which looks for races and overruns in it. */
START_TEST(each_kernel_handles_its_edges)
{
    for (unsigned vector = 1; vector <= 4; vector += 3) {
        const MatmulPlan gpu = {MATMUL_GPU, 16, 16, 8, 4, 4, vector, 1 + vector / 4, .slices = 2};
        trial(matmul, &gpu, (MatmulShape){17, 16 + vector, 32 + vector}, kind_named("uniform"));
        const MatmulPlan thin = {MATMUL_THIN, 4, 8, 4, 2, 4, vector, .buffers = 1, .slices = 2};
        trial(matmul, &thin, (MatmulShape){5, 8 + vector, 36 + vector}, kind_named("uniform"));
    }
    const MatmulPlan cpu = {MATMUL_CPU, 12, 32, 8, 6, 16, 8, .buffers = 1, .slices = 1};
    trial(matmul, &cpu, (MatmulShape){19, 51, 11}, kind_named("uniform"));
}
END_TEST

/* As above, for the simulator. */
START_TEST(tensor_path_handles_its_edges)
{
    const MatmulPlan plan = {
        MATMUL_TENSOR, 32, 16, 16, 16, 16, 1, 3, 1, tests_matmul_emulated_ptx_cl};
    trial(matmul, &plan, (MatmulShape){3, 5, 65}, kind_named("faint"));
    trial(matmul, &plan, (MatmulShape){3, 5, 65}, kind_named("few-faint-in-b"));
}
END_TEST

START_TEST(every_shape_gets_a_plan_that_fits_the_hardware)
{
    const MatmulHardware kinds[] = {
        H100,
        {false, 24, 1, 256, 32 << 10, 1ul << 30, 2ul << 30, 0},
        {false, 1, 4, 1, 32 << 10, 128 << 20, 128 << 20, 0},
        {true, 96, 16, 8192, 32 << 10, 8ul << 30, 32ul << 30, 0},
        {true, 7, 4, 4096, 4 << 20, 8ul << 30, 32ul << 30, 0},
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < 5000; i++) {
        const MatmulHardware *hardware = &kinds[i % G_N_ELEMENTS(kinds)];
        const RtDevice limits = {.max_buffer_bytes = hardware->max_buffer_bytes,
                                 .memory_bytes = hardware->memory_bytes};
        const MatmulShape shape = {random_size(random, 22), random_size(random, 22),
                                   random_size(random, 22)};
        if (!matmul_fits(&limits, shape, &error))
            continue;
        const MatmulPlan plan = matmul_plan(hardware, shape);
        ck_assert_pstr_eq(matmul_plan_fault(hardware, &plan, shape), NULL);
        ck_assert(plan.method != MATMUL_TENSOR || (hardware == kinds && shape.k >= 64));
        ck_assert_int_ne(matmul_portable_plan(hardware, shape).method, MATMUL_TENSOR);
    }
}
END_TEST

START_TEST(arrays_may_be_unaligned_shared_or_empty)
{
    const float padded[] = {0, 1, 2, 3, 4, 5, 6}, *a = padded + 1;
    float c[4] = {9, 9, 9, 9};
    assert_ok(matmul_arrays(matmul, (MatmulShape){2, 2, 3}, a, a, c, &error));
    ck_assert_mem_eq(c, ((float[]){22, 28, 49, 64}), sizeof c);
    assert_ok(matmul_arrays(matmul, (MatmulShape){0, 2, 3}, NULL, a, NULL, &error));
    assert_ok(matmul_arrays(matmul, (MatmulShape){1, 3, 0}, NULL, NULL, c, &error));
    ck_assert_mem_eq(c, ((float[]){0, 0, 0, 64}), sizeof c);

    cl_mem buffer = rt_buffer(&device, sizeof c, a, &error);
    assert_ok(matmul_enqueue(matmul, (MatmulShape){1, 2, 0}, NULL, NULL, buffer, &error));
    clEnqueueReadBuffer(device.queue, buffer, CL_TRUE, 0, sizeof c, c, 0, NULL, NULL);
    ck_assert_mem_eq(c, ((float[]){0, 0, 3, 4}), sizeof c);
    clReleaseMemObject(buffer);
}
END_TEST

START_TEST(bad_requests_are_refused_with_their_cause)
{
    float x[4] = {0};
    const size_t huge = (size_t)1 << 32;
    assert_refused(matmul_arrays(matmul, (MatmulShape){huge, huge, 1}, x, x, x, &error), "GiB");
    assert_refused(matmul_arrays(matmul, (MatmulShape){1, 1, 2}, x, x, x + 1, &error), "overlap");
    const RtDevice small = {.max_buffer_bytes = 400, .memory_bytes = 1000};
    assert_refused(matmul_fits(&small, (MatmulShape){10, 10, 10}, &error), "three matrices");

    cl_mem in = rt_buffer(&device, sizeof x, x, &error), out = rt_buffer(&device, 16, x, &error);
    const MatmulShape two = {2, 2, 2};
    assert_refused(matmul_enqueue(matmul, (MatmulShape){2, 3, 2}, in, in, out, &error),
                   "buffer b holds 16 bytes");
    assert_refused(matmul_enqueue(matmul, two, NULL, in, out, &error), "buffer a");
    assert_refused(matmul_enqueue(matmul, two, in, in, in, &error), "different buffer");
    const MatmulPlan short_tensor = tensor_plan(two);
    assert_refused(matmul_enqueue_plan(matmul, &short_tensor, two, in, in, out, &error), "k from");
    clReleaseMemObject(in);
    clReleaseMemObject(out);
}
END_TEST

START_TEST(an_adopted_queue_outlives_its_borrower)
{
    RtDevice borrower;
    assert_ok(rt_adopt(&borrower, device.queue, &error));
    ck_assert_ptr_eq(borrower.context, device.context);
    Matmul *borrowed = matmul_new(&borrower, &error);
    assert_ok(borrowed);
    matmul_free(borrowed);
    rt_close(&borrower);
    ck_assert_int_eq(clFinish(device.queue), CL_SUCCESS);
}
END_TEST

START_TEST(runtime_names_its_failures)
{
    RtDevice other;
    assert_refused(rt_open(&other, "no such device", &error), device.name);
    assert_refused(rt_open(&other, "9", &error), "no OpenCL device matches");
    g_autofree char *shouted = g_ascii_strup(device.name + 1, -1);
    assert_ok(rt_open(&other, shouted, &error));
    ck_assert_str_eq(other.name, device.name);
    rt_close(&other);

    const char *broken[] = {"__kernel void f(void) ", "{ misspelt = 1; }", NULL};
    assert_refused(rt_build(&device, broken, "", &error), "misspelt");
    assert_refused(rt_buffer(&device, device.max_buffer_bytes + 1, NULL, &error), "largest");
    assert_refused(rt_check(CL_INVALID_VALUE, "x", &error), "x failed: CL_INVALID_VALUE (-30)");
}
END_TEST

static TCase *add_case(Suite *suite, const char *name)
{
    TCase *tests = tcase_create(name);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_set_timeout(tests, 300);
    suite_add_tcase(suite, tests);
    return tests;
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("matmul");
    TCase *results = add_case(suite, "results");
    tcase_add_test(results, any_shape_and_any_data_meet_the_bound);
    tcase_add_loop_test(results, gpu_kernel_meets_the_bound, 0, G_N_ELEMENTS(sides));
    tcase_add_loop_test(results, thin_kernel_meets_the_bound, 0, G_N_ELEMENTS(thin_shapes));
    TCase *tensor = add_case(suite, "tensor");
    tcase_add_test(tensor, tensor_path_meets_the_bound);
    tcase_add_test(tensor, tensor_path_repeats_a_tile_only_where_it_must);
    TCase *edges = add_case(suite, "edges");
    tcase_add_test(edges, each_kernel_handles_its_edges);
    tcase_add_test(edges, tensor_path_handles_its_edges);

    TCase *interface = add_case(suite, "interface");
    tcase_add_test(interface, every_shape_gets_a_plan_that_fits_the_hardware);
    tcase_add_test(interface, arrays_may_be_unaligned_shared_or_empty);
    tcase_add_test(interface, bad_requests_are_refused_with_their_cause);
    tcase_add_test(interface, an_adopted_queue_outlives_its_borrower);
    tcase_add_test(interface, runtime_names_its_failures);
    return suite;
}
