#include "tests/support/harness.h"

#include "common/files.h"

#include <sys/stat.h>

static char *scratch;

char *test_folder(const char *name)
{
    char *folder = g_strdup_printf("%s/%s-XXXXXX", scratch, name);
    ck_assert_ptr_nonnull(g_mkdtemp(folder));
    return folder;
}

int main(void)
{
    SRunner *runner = srunner_create(test_suite());
    scratch = g_dir_make_tmp("clbook-test-XXXXXX", NULL);
    /* A sandbox may run its programs as another user. */
    if (!scratch || chmod(scratch, 0755) != 0)
        return 1;
    srunner_run_all(runner, CK_ENV);
    remove_tree(scratch);
    const int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? 0 : 1;
}
