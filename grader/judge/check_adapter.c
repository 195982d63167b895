#include "grader/judge/check_adapter.h"

#include <check.h>
#include <glib.h>
#include <signal.h>
#include <stdlib.h>

/* Check's tests take no arguments but an index. */
static const CheckTest *running;

/* While Check runs, it answers SIGINT and SIGTERM by killing our whole process group: make, or the
 * caller's script. So the two are held back until the first test has our own handlers back. */
static struct {
    struct sigaction interrupt, terminate;
    sigset_t mask;
} own_signals;

static void hold_signals(void)
{
    sigset_t both;
    sigemptyset(&both);
    sigaddset(&both, SIGINT);
    sigaddset(&both, SIGTERM);
    sigprocmask(SIG_BLOCK, &both, &own_signals.mask);
    sigaction(SIGINT, NULL, &own_signals.interrupt);
    sigaction(SIGTERM, NULL, &own_signals.terminate);
}

static void take_signals_back(void)
{
    sigaction(SIGINT, &own_signals.interrupt, NULL);
    sigaction(SIGTERM, &own_signals.terminate, NULL);
    sigprocmask(SIG_SETMASK, &own_signals.mask, NULL);
}

START_TEST(passes)
{
    take_signals_back();
    ck_assert_msg(running[_i].passes(running[_i].data), "%s", running[_i].title);
}
END_TEST

/* Check's variables could filter the tests, or fork them. */
static void ignore_checks_environment(void)
{
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, "CK_"))
            g_unsetenv(*name);
}

void check_run(const char *name, CheckTest *tests, size_t count)
{
    ignore_checks_environment();
    running = tests;
    Suite *all = suite_create(name);
    for (int i = 0; i < (int)count; i++) {
        TCase *one = tcase_create(tests[i].title);
        tcase_add_loop_test(one, passes, i, i + 1);
        suite_add_tcase(all, one);
    }
    SRunner *runner = srunner_create(all);
    srunner_set_fork_status(runner, CK_NOFORK);
    hold_signals();
    srunner_run_all(runner, CK_SILENT);
    TestResult **results = srunner_results(runner);
    for (size_t i = 0; i < count; i++)
        tests[i].has_passed = tr_rtype(results[i]) == CK_PASS;
    free(results);
    srunner_free(runner);
}
