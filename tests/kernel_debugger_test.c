/* Runs itself under gdb, and looks into one work-item of a kernel. */
#include "tests/builtins/simulated.h"

#define SOURCE "tests/builtins/debugged.cl"

START_TEST(runs)
{
    g_autofree char *source = NULL;
    ck_assert(g_file_get_contents(SOURCE, &source, NULL, NULL));
    g_autofree char *named = g_strconcat("#line 1 \"" SOURCE "\"\n", source, NULL);
    const Built built = simulated_build(named, "-g");
    ck_assert_msg(built.status == CL_SUCCESS, "%.2000s", built.log);
    cl_kernel kernel = clCreateKernel(built.program, "debugged", NULL);
    expect_clean(kernel);
    /* This removes the file that the debugger reads. */
    clReleaseKernel(kernel);
    clReleaseProgram(built.program);
}
END_TEST

static const char *const SESSION[][2] = {
    {"set breakpoint pending on", ""},
    {"break debugged.cl:9 if work_item[0] == 43 && work_item[1] == 1", ""},
    {"run", "total->sum.y += weights[1]"},
    {"print from[0]", "$1 = 12"},
    {"print weights", "$2 = {0.25, 0.75}"},
    {"next", "total->count++"},
    {"print *total", "$3 = {count = 0, sum = {0, 12}}"},
    {"up", "at " SOURCE ":27"},
    {"print tile[0][1]", "$4 = 1.5"},
    {"print scratch[12]", "$5 = 8"},
    {"info locals", "own = {3, 1, 7}"},
    {"info locals", "total = {count = 0, sum = {0, 12}}"},
    {"info locals", "tile = {{0.5, 1.5, "},
    /* The breakpoint is met only once. */
    {"continue", "exited normally"},
};

START_TEST(shows_a_work_item)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL), *said = NULL;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    /* LeakSanitizer cannot work under a debugger. */
    g_strv_builder_add_many(builder, "env", "CK_FORK=no", "CK_RUN_CASE=alone",
                            "ASAN_OPTIONS=detect_leaks=0", "gdb", "-nx", "-batch", self, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(SESSION); i++)
        g_strv_builder_add_many(builder, "-ex", SESSION[i][0], NULL);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    ck_assert(g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                           NULL, NULL, &said, NULL, NULL, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(SESSION); i++)
        ck_assert_msg(strstr(said, SESSION[i][1]), "\"%s\" did not give \"%s\":\n%.3000s",
                      SESSION[i][0], SESSION[i][1], said);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("debugging a kernel");
    tcase_add_test(simulated_case(suite, "alone"), runs);
    tcase_add_test(simulated_case(suite, "under gdb"), shows_a_work_item);
    return suite;
}
