/* clbench matmul: what it prints, what it refuses, and that its check can fail. */
#include "bench/matmul.h"
#include "tests/support/harness.h"

#include <math.h>
#include <sys/wait.h>

/* Returns the exit status. The caller frees both texts. */
static int clbench(const char *arguments, char **out, char **err)
{
    g_autofree char *command =
        g_strdup_printf("%s/bin/clbench matmul --seconds 0 %s",
                        g_getenv("BUILD") ? g_getenv("BUILD") : "build", arguments);
    int status;
    ck_assert(g_spawn_command_line_sync(command, out, err, &status, NULL));
    ck_assert(WIFEXITED(status));
    return WEXITSTATUS(status);
}

START_TEST(prints_a_row_for_each_shape_and_implementation)
{
    g_autofree char *out = NULL, *err = NULL;
    ck_assert_int_eq(
        clbench("--only naive,coalesced,tiled,blocked,tuned,tuned-arrays --plan "
                "cpu,tile=12x32x256,patch=6x16,vector=8,buffers=1,slices=1 67x131x35 9",
                &out, &err),
        0);
    ck_assert_msg(
        g_regex_match_simple("\\A((67x131x35|9x9x9)\t[^\t]+\t[0-9.e-]+\n){14}\\z", out, 0, 0), "%s",
        out);
}
END_TEST

START_TEST(names_the_data_when_asked_for_some)
{
    g_autofree char *out = NULL, *err = NULL;
    ck_assert_int_eq(clbench("--only tuned --data all 90x1x700 33x65x129", &out, &err), 0);
    ck_assert_msg(
        g_regex_match_simple("\\A([0-9x]+\t[a-z-]+\ttuned\t[0-9.e-]+\n)+\\z", out, 0, 0) &&
            strstr(out, "33x65x129\tsoftmax\t"),
        "%s", out);
}
END_TEST

static const struct {
    const char *arguments;
    int status;
    const char *words;
} refusals[] = {
    {"", 2, "name a shape"},
    {"8x8", 2, "not a shape"},
    {"8x0x8", 2, "not a shape"},
    {"8 --only nothing", 2, "no \"nothing\""},
    {"8 --data normal,nothing", 2, "\"nothing\" is not a kind of data"},
    {"8 --data=", 2, "Choose from all, uniform"},
    {"8 --device nowhere", 2, "no OpenCL device matches"},
    {"8 --plan gpu,tile=64x64", 2, "not a plan"},
    {"8 --plan gpu,tile=64x64x16,patch=0x4,vector=4,buffers=2,slices=1", 1, "may be 0"},
    {"9 --plan gpu,tile=64x64x16,patch=4x4,vector=4,buffers=2,slices=1", 1, "multiples of 4"},
    {"9999999x9999999x1", 1, "matrix c needs"},
};

START_TEST(refuses_with_the_cause)
{
    g_autofree char *out = NULL, *err = NULL;
    ck_assert_int_eq(clbench(refusals[_i].arguments, &out, &err), refusals[_i].status);
    ck_assert_str_eq(out, "");
    ck_assert_msg(strstr(err, refusals[_i].words), "%s", err);
}
END_TEST

/* Multiplies on the host, with a's values cut to `bits` bits. */
static void multiply_roughly(Problem *problem, int bits)
{
    const MatmulShape shape = problem->shape;
    for (size_t i = 0; i < shape.m * shape.n; i++) {
        problem->c[i] = 0;
        for (size_t step = 0; step < shape.k; step++)
            problem->c[i] +=
                ldexpf(rintf(ldexpf(problem->a[i / shape.n * shape.k + step], bits)), -bits) *
                problem->b[step * shape.n + i % shape.n];
    }
}

START_TEST(check_passes_floats_and_nothing_less)
{
    RtError error;
    RtDevice device;
    Problem problem;
    ck_assert(rt_open(&device, NULL, &error));
    ck_assert(problem_init(&problem, &device, (MatmulShape){40, 50, 600}, data_kinds, &error));

    multiply_roughly(&problem, 31);
    ck_assert_msg(problem_check(&problem, &error), "%s", error.text);
    problem.c[40 * 50 - 1] += 0.01f;
    ck_assert(!problem_check(&problem, &error));
    problem.c[40 * 50 - 1] = INFINITY;
    ck_assert(!problem_check(&problem, &error));
    multiply_roughly(&problem, 11);
    ck_assert(!problem_check(&problem, &error));
    ck_assert(problem_poison(&problem, &error) && problem_fetch(&problem, &error));
    ck_assert(!problem_check(&problem, &error));
    problem_clear(&problem);
    rt_close(&device);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("clbench matmul");
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, prints_a_row_for_each_shape_and_implementation);
    tcase_add_test(tests, names_the_data_when_asked_for_some);
    tcase_add_loop_test(tests, refuses_with_the_cause, 0, G_N_ELEMENTS(refusals));
    tcase_add_test(tests, check_passes_floats_and_nothing_less);
    Suite *suite = suite_create("matmul_bench");
    suite_add_tcase(suite, tests);
    return suite;
}
