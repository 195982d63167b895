/* A failed short cut is hidden by the whole build that follows it, so only this shows that it
 * works.
 */
#include "grader/doctor/doctor.h"
#include "grader/runner/job/job.h"
#include "tests/support/harness.h"

#include <string.h>

#define KERNEL(body) "kernel void k(global float4 *x) { " body " }"

static const struct {
    const char *source, *options;
    enum { ABRIDGED, WHOLE, FAILS } result;
} programs[] = {
    {KERNEL("x[get_global_id(0)] = fmax(*x, 1.0f); barrier(CLK_GLOBAL_MEM_FENCE);"), "", ABRIDGED},
    {KERNEL("*x = ROUND(*x) * M_PI_F; printf(\"%d\", as_int(x->x));"), "-DROUND=rint", ABRIDGED},
    {KERNEL("_Static_assert(sizeof length(*x) == 4 && sizeof sin(*x) == 16, \"\");"), "", ABRIDGED},
    {"\n" KERNEL("_Static_assert(__LINE__ == 2, \"\");"), "", ABRIDGED},
    {"#define LOAD(n) vload##n\n" KERNEL("*x = LOAD(4)(1, (global float *)x);"), "", WHOLE},
    {KERNEL("*x = fab\\\ns(*x);"), "", WHOLE},
    {"float sqrt;\n" KERNEL(""), "", FAILS},
    {KERNEL("*x = fmax(*x);"), "", FAILS},
};

static void open_pocl(void)
{
    g_autoptr(Device) device = doctor_choose_device("pocl", NULL);
    ck_assert_ptr_nonnull(device);
    g_setenv("POCL_KERNEL_CACHE", "0", TRUE);
    ck_assert_ptr_null(backend_open(device->info.platform, device->info.name, 0, NULL));
    backend.abridge = abridge_for_pocl;
}

static bool was_abridged(const Build *build, const char *source)
{
    size_t size = 0;
    clGetProgramInfo(build->program, CL_PROGRAM_SOURCE, 0, NULL, &size);
    return size > strlen(source) + 1;
}

/* One test, since a process's first build is the slow one. */
START_TEST(builds_what_the_whole_header_builds)
{
    open_pocl();
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        const char *source = programs[i].source;
        const Build *build = backend_build(source, programs[i].options);
        ck_assert_msg((build->status == CL_SUCCESS) == (programs[i].result != FAILS) &&
                          was_abridged(build, source) == (programs[i].result == ABRIDGED),
                      "%s\ngave %d: %s", source, build->status, build->log);
    }
}
END_TEST

START_TEST(leaves_out_what_is_not_named)
{
    g_autoptr(GString) source = g_string_new(KERNEL("*x = cospi(*x);"));
    g_autoptr(GString) options = g_string_new("");
    ck_assert(abridge_for_pocl(source, options));
    ck_assert_ptr_nonnull(strstr(source->str, " cospi(float16"));
    ck_assert_ptr_null(strstr(source->str, " cos(float16"));
}
END_TEST

Suite *test_suite(void)
{
    Suite *tests = suite_create("abridge");
    TCase *builds = tcase_create("builds");
    tcase_set_timeout(builds, 300);
    tcase_add_test(builds, builds_what_the_whole_header_builds);
    tcase_add_test(builds, leaves_out_what_is_not_named);
    suite_add_tcase(tests, builds);
    return tests;
}
