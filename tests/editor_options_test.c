/* A manifest tells editors the options that its suite builds the kernel with. */
#include "grader/judge/library.h"
#include "tests/support/harness.h"

START_TEST(manifests_agree_with_suites)
{
    const GPtrArray *exercises = course_exercises(NULL);
    ck_assert(exercises && exercises->len);
    for (size_t i = 0; i < exercises->len; i++) {
        const Exercise *exercise = exercises->pdata[i];
        const ExerciseSuite *definition = suite_load(exercise, NULL);
        ck_assert_ptr_nonnull(definition);
        g_autofree char *options =
            g_key_file_get_string(exercise->manifest, "exercise", "editor-options", NULL);
        ck_assert_msg(g_strcmp0(options, definition->kernel_options) == 0,
                      "%s: editor-options is not its suite's kernel_options", exercise->id);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *tests = suite_create("editor options");
    TCase *manifests = tcase_create("manifests");
    tcase_add_test(manifests, manifests_agree_with_suites);
    suite_add_tcase(tests, manifests);
    return tests;
}
