/* Every fuzz target on its samples, among them all that ever broke it, and on seeded changes to
 * them. `make fuzz` searches for longer. */
#include "grader/course/places.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/harness.h"

enum { CHANGES_FOR_EACH_SAMPLE = 40 };

static void try_sample(const Target *target, const char *path)
{
    g_autofree char *bytes = NULL;
    size_t size;
    ck_assert(g_file_get_contents(path, &bytes, &size, NULL));
    /* After a crash, Check names the last place that was marked. */
    _mark_point(path, 0);
    fuzz_try(target, bytes, size);
    for (int seed = 1; seed <= CHANGES_FOR_EACH_SAMPLE; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GString) input = g_string_new_len(bytes, (gssize)size);
        if (!mutate_json(input, random))
            mutate_bytes(input, random);
        _mark_point(path, seed);
        fuzz_try(target, input->str, input->len);
    }
}

START_TEST(copes_with_any_input)
{
    const Target *target = fuzz_targets()->pdata[_i];
    g_autofree char *scratch = test_folder("fuzz");
    fuzz_prepare(scratch);
    g_autofree char *inputs =
        g_build_filename(places()->home, "tests", "fuzz", "inputs", target->name, NULL);
    g_autoptr(GDir) folder = g_dir_open(inputs, 0, NULL);
    ck_assert_msg(folder, "%s has no samples", target->name);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(inputs, name, NULL);
        try_sample(target, path);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *tests = suite_create("fuzz");
    TCase *each = tcase_create("targets");
    tcase_set_timeout(each, 120);
    tcase_add_loop_test(each, copes_with_any_input, 0, (int)fuzz_targets()->len);
    suite_add_tcase(tests, each);
    return tests;
}
