/* Which devices a selector names, and in what order. */
#include "common/device_selector.h"
#include "tests/support/harness.h"

#include <glib.h>

/* Listed worst first, so that no answer is right by keeping the order. */
static const DeviceInfo DEVICES[] = {
    {"Oclgrind Simulator", "Oclgrind", "OpenCL 1.2 (Oclgrind 21.10)", .type = "cpu"},
    {"FPGA Emulation", "Intel(R) FPGA", "OpenCL 1.2", .type = "accelerator"},
    {"Xeon CPU", "Intel(R) OpenCL", "OpenCL 3.0", .type = "cpu"},
    {"pthread-haswell", POCL_PLATFORM, "OpenCL 1.2 PoCL", .type = "cpu"},
    {"Iris with a CPU", "Intel(R) Graphics", "OpenCL 3.0", .type = "gpu", .is_integrated = true},
    {"RTX 4090", "NVIDIA CUDA", "OpenCL 3.0 CUDA", .type = "gpu"},
    {"RTX 4090", "NVIDIA CUDA", "OpenCL 3.0 CUDA", .type = "gpu", .twin = 1},
};

static const struct {
    const char *selector;
    const char *positions; /* in DEVICES */
} CASES[] = {
    {NULL, "564321"},  {"", "564321"},
    {"gpu", "564"},    {"GPU", "564"},
    {"cpu", "32"},     {"accelerator", "1"},
    {"0", "1"},        {"5", "6"},
    {"04", "5"},       {"6", ""},
    {"9", ""},         {"4090", "56"},
    {"90", "56"},      {"rtx 40", "56"},
    {"intel", "421"},  {"portable", "3"},
    {"pocl", "3"},     {"oclgrind", ""},
    {"simulator", ""}, {"-1", ""},
    {"nonesuch", ""},  {"99999999999999999999999", ""},
};

START_TEST(selects_the_best_first)
{
    size_t order[G_N_ELEMENTS(DEVICES)];
    char positions[G_N_ELEMENTS(DEVICES) + 1] = "";
    const size_t count = devices_select(DEVICES, G_N_ELEMENTS(DEVICES), CASES[_i].selector, order);
    for (size_t i = 0; i < count; i++)
        positions[i] = (char)('0' + order[i]);
    ck_assert_str_eq(positions, CASES[_i].positions);
}
END_TEST

START_TEST(the_simulator_is_no_last_resort)
{
    size_t order[1];
    ck_assert_uint_eq(devices_select(DEVICES, 1, NULL, order), 0);
    ck_assert_uint_eq(devices_select(DEVICES, 1, "0", order), 0);
}
END_TEST

Suite *test_suite(void)
{
    Suite *tests = suite_create("device selector");
    TCase *rule = tcase_create("rule");
    tcase_add_loop_test(rule, selects_the_best_first, 0, G_N_ELEMENTS(CASES));
    tcase_add_test(rule, the_simulator_is_no_last_resort);
    suite_add_tcase(tests, rule);
    return tests;
}
