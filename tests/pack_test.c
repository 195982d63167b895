/* A pack loads from any folder, and its exercises find their files there. */
#include "common/files.h"
#include "grader/course/submission.h"
#include "tests/support/harness.h"

#include <string.h>

#define MANIFEST "[exercise]\ntitle=Own\npoints=7\nread=r\nhint1=a\nhint2=b\nhint3=c\nwhy=w\n"
#define KERNEL "/* TASK: Fill in. */\nint answer;\n/* END TASK */\n"

static Pack *load(const char *const files[][2], size_t count)
{
    g_autofree char *folder = test_folder("my pack");
    for (size_t i = 0; i < count; i++) {
        g_autofree char *path = g_build_filename(folder, files[i][0], NULL);
        ck_assert(save_file(path, files[i][1], -1, NULL));
    }
    return pack_load(folder, NULL);
}

START_TEST(exercises_come_in_order_with_their_own_files)
{
    const char *const files[][2] = {
        {"solutions/03-own/10-late/exercise.ini", "[exercise]\ntitle=Late\n"},
        {"solutions/03-own/1-add/exercise.ini", MANIFEST "needs=maps\nsetup=atlas\n"},
        {"solutions/03-own/1-add/kernel.cl", KERNEL},
        {"solutions/03-own/2-next/exercise.ini", MANIFEST},
        {"solutions/03-own/3-draft/kernel.cl", KERNEL},
        {"solutions/03-own/shared.c", ""}};
    g_autoptr(Pack) pack = load(files, G_N_ELEMENTS(files));
    ck_assert_uint_eq(pack->exercises->len, 3);
    const Exercise *first = pack->exercises->pdata[0], *last = pack->exercises->pdata[2];
    ck_assert_ptr_eq(first->pack, pack);
    ck_assert_str_eq(first->id, "3.1");
    ck_assert_int_eq(first->points, 7);
    ck_assert_str_eq(first->setup, "atlas");
    ck_assert_ptr_null(first->problem);
    ck_assert_str_eq(last->problem,
                     "solutions/03-own/10-late/exercise.ini: [exercise] has no points");

    g_autoptr(Submission) solution = submission_of_course(first, NULL);
    ck_assert_str_eq(solution->files[PART_KERNEL].text, KERNEL);
    ck_assert_int_eq(solution->files[PART_HOST].state, FILE_NONE);
}

START_TEST(a_manifest_in_the_old_place_says_where_to_move)
{
    const char *const files[][2] = {{"solutions/03-own/1-moved/exercise.ini", MANIFEST},
                                    {"grader/suites/03-own/1-moved.ini", MANIFEST},
                                    {"grader/suites/03-own/2-left.c", ""},
                                    {"grader/suites/03-own/2-left.ini", MANIFEST}};
    g_autoptr(Pack) pack = load(files, G_N_ELEMENTS(files));
    ck_assert_uint_eq(pack->exercises->len, 2);
    const Exercise *moved = pack->exercises->pdata[0], *left = pack->exercises->pdata[1];
    ck_assert_ptr_null(moved->problem);
    ck_assert_ptr_nonnull(strstr(left->problem, "move to solutions/03-own/2-left/exercise.ini"));
}

START_TEST(a_folder_without_solutions_is_no_pack)
{
    g_autofree char *folder = test_folder("empty");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(pack_load(folder, &error));
    ck_assert_ptr_nonnull(strstr(error->message, "solutions"));
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("pack");
    TCase *tests = tcase_create("load");
    tcase_add_test(tests, exercises_come_in_order_with_their_own_files);
    tcase_add_test(tests, a_manifest_in_the_old_place_says_where_to_move);
    tcase_add_test(tests, a_folder_without_solutions_is_no_pack);
    suite_add_tcase(suite, tests);
    return suite;
}
