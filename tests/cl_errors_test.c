#include "checker/advice/advice.h"
#include "common/errors.h"
#include "tests/support/harness.h"

#include <CL/cl.h>
#include <glib.h>

START_TEST(every_named_error_has_advice_and_parses_back)
{
    int named = 0;
    for (int code = 0; code >= -1100; code--) {
        const char *name = wb_error_name(code);
        ck_assert_int_eq(g_str_has_prefix(name, "CL_"), cl_error_advice(code, NULL) != NULL);
        int parsed = 1;
        if (cl_error_parse(name, &parsed)) {
            ck_assert_int_eq(parsed, code);
            named++;
        }
    }
    ck_assert_int_eq(named, 64);
}
END_TEST

START_TEST(codes_are_read_as_people_type_them)
{
    const char *const spellings[] = {"-54", "54", "0xFFFFFFCA", "4294967242",
                                     "invalid_work_group_size"};
    int code = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        ck_assert(cl_error_parse(spellings[i], &code));
        ck_assert_int_eq(code, CL_INVALID_WORK_GROUP_SIZE);
    }
    ck_assert(!cl_error_parse("", &code));
    ck_assert(!cl_error_parse("-25", &code));
    ck_assert(!cl_error_parse("54x", &code));
}
END_TEST

START_TEST(advice_fits_the_call)
{
    ck_assert(strstr(cl_error_advice(CL_INVALID_VALUE, "clEnqueueReadBuffer"), "in bytes"));
    ck_assert(strstr(cl_error_advice(CL_INVALID_VALUE, "clGetDeviceIDs"), "0 entries"));
    ck_assert(strstr(cl_error_advice(CL_INVALID_VALUE, "clGetDeviceInfo"), "size first"));
    ck_assert_str_eq(cl_error_advice(CL_INVALID_VALUE, "clFlush"),
                     cl_error_advice(CL_INVALID_VALUE, NULL));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("cl_errors");
    TCase *cases = tcase_create("table");
    tcase_add_test(cases, every_named_error_has_advice_and_parses_back);
    tcase_add_test(cases, codes_are_read_as_people_type_them);
    tcase_add_test(cases, advice_fits_the_call);
    suite_add_tcase(suite, cases);
    return suite;
}
