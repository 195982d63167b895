/* The simulator's built-in functions, against values that are known by hand. piglit_test.sh tries
 * the arithmetic more widely. */
#include "common/kinds.h"
#include "tests/builtins/simulated.h"

#include <stdio.h>
#include <unistd.h>

static void run_each_kernel(const char *path, const char *options)
{
    g_autofree char *source = NULL;
    ck_assert(g_file_get_contents(path, &source, NULL, NULL));
    const Built built = simulated_build(source, options);
    ck_assert_msg(built.status == CL_SUCCESS, "%.2000s", built.log);
    cl_kernel kernels[32];
    cl_uint count = 0;
    clCreateKernelsInProgram(built.program, G_N_ELEMENTS(kernels), kernels, &count);
    ck_assert_uint_gt(count, 0);
    for (cl_uint i = 0; i < count; i++)
        expect_clean(kernels[i]);
}

START_TEST(memory)
{
    run_each_kernel("tests/builtins/memory.cl", "-w");
}
END_TEST

static const unsigned SUB_GROUP_SIZES[] = {32, 8};

START_TEST(groups)
{
    simulated_begin(SUB_GROUP_SIZES[_i]);
    g_autofree char *options = g_strdup_printf("-w -cl-std=CL3.0 -DSIZE=%u", SUB_GROUP_SIZES[_i]);
    run_each_kernel("tests/builtins/groups.cl", options);
}
END_TEST

static const struct {
    const char *statement, *kind, *says;
} FAULTS[] = {
    {"vload4(0, scratch + 1021);", KIND_OUT_OF_BOUNDS, "reads scratch[1021..1024]"},
    {"int own[4]; vstore2((int2)0, 2, own);", KIND_OUT_OF_BOUNDS, "writes own[4..5]"},
    {"vstore_half(1.0f, 2048, (__global half *)scratch);", KIND_OUT_OF_BOUNDS, "scratch[1024]"},
    {"vloada_half4(0, (__global half *)(scratch + 1));", KIND_UNDEFINED_BEHAVIOUR, "not aligned"},
    {"frexp(1.0f, scratch - 1);", KIND_OUT_OF_BOUNDS, "writes scratch[-1]"},
    {"frexp(1.0f + get_global_id(0), scratch);", KIND_DATA_RACE, "scratch[0]"},
    {"atomic_inc(scratch + 1024);", KIND_OUT_OF_BOUNDS, "scratch[1024]"},
    {"mul24(1 << 23, 1);", KIND_UNDEFINED_BEHAVIOUR, "more than 24 bits"},
    {"mad24((uint2)(1, 1 << 24), (uint2)1, (uint2)1);", KIND_UNDEFINED_BEHAVIOUR, "24 bits"},
    {"work_group_broadcast(1, 40, 0);", KIND_UNDEFINED_BEHAVIOUR, "takes no part"},
    {"sub_group_broadcast(1, 31);", KIND_UNDEFINED_BEHAVIOUR, "takes no part"},
    {"sub_group_broadcast(1, get_local_id(0) % 2);", KIND_UNDEFINED_BEHAVIOUR, "different source"},
    {"if (get_local_id(0)) work_group_reduce_add(1);", KIND_BARRIER_DIVERGENCE, "78 of the 80"},
    {"if (get_local_id(0)) sub_group_reduce_add(1);", KIND_BARRIER_DIVERGENCE, "31 of the 32"},
    /* With no release and acquire, the count says nothing about other memory. */
    {"if (!get_local_linear_id()) { scratch[1 + get_group_id(0)] = 7;"
     " if (atomic_fetch_add_explicit((__global atomic_int *)scratch, 1, memory_order_relaxed))"
     " tally[0] = scratch[2 - get_group_id(0)]; }",
     KIND_DATA_RACE, "scratch["},
};

START_TEST(faults_are_charged_to_the_caller)
{
    g_autofree char *source = g_strdup_printf("TEST(k) {\n%s\n}", FAULTS[_i].statement);
    expect_fault(simulated_kernel(source, "-w -cl-std=CL3.0", "k"), FAULTS[_i].kind, 2,
                 FAULTS[_i].says);
}
END_TEST

START_TEST(printing)
{
    cl_kernel kernel = simulated_kernel(
        "TEST(k) { if (get_global_id(0) + get_global_id(1)) return;\n"
        "CHECK(printf(\"%d %5u|%-3x|%ld %hhd %c%%\\n\", -1, 2u, 10, -1L << 40, 255, 'c') == 0);\n"
        "printf(\"%.2f %e %g %s %.2s\\n\", 1.5f, 100.0, 0.25f, \"text\", \"cut\");\n"
        "printf(\"%v2hhd %#v4hhx %v3hu %v2hld\\n\", (char2)(-1, 2), (uchar4)(250, 1, 2, 3),\n"
        "       (ushort3)(1, 2, 65535), (int2)(3, -4));\n"
        "printf(\"%.1v2hlf %.0v3hlf %d %v3ld %.0v8hlf\\n\", (float2)(1, 2), (float3)(3, 4, 5), 6,\n"
        "       (long3)(7, 8, 9), (float8)(1, 2, 3, 4, 5, 6, 7, 8));\n"
        "printf(\"%v8ld %v16lg\\n\", (long8)5, (double16)((double8)1, (double8)2));\n"
        "CHECK(printf(\"%n\", scratch) == -1 && printf(\"%v5d\", 1) == -1 && printf(\"%\") == "
        "-1);}",
        "-w", "k");
    g_autofree char *path = g_build_filename(test_folder("printf"), "out", NULL), *printed = NULL;
    ck_assert_ptr_nonnull(freopen(path, "w", stdout));
    expect_clean(kernel);
    fflush(stdout);
    ck_assert(g_file_get_contents(path, &printed, NULL, NULL));
    ck_assert_str_eq(printed, "-1     2|a  |-1099511627776 -1 c%\n"
                              "1.50 1.000000e+02 0.25 text cu\n"
                              "-1,2 0xfa,0x1,0x2,0x3 1,2,65535 3,-4\n"
                              "1.0,2.0 3,4,5 6 7,8,9 1,2,3,4,5,6,7,8\n"
                              "5,5,5,5,5,5,5,5 1,1,1,1,1,1,1,1,2,2,2,2,2,2,2,2\n");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("built-in functions");
    TCase *tests = simulated_case(suite, "all");
    tcase_add_test(tests, memory);
    tcase_add_loop_test(tests, groups, 0, G_N_ELEMENTS(SUB_GROUP_SIZES));
    tcase_add_loop_test(tests, faults_are_charged_to_the_caller, 0, G_N_ELEMENTS(FAULTS));
    tcase_add_test(tests, printing);
    return suite;
}
