/* The fake clock, as a host and the judge see it. */
#include "grader/course/places.h"
#include "grader/doctor/doctor.h"
#include "grader/judge/runs/executable.h"
#include "tests/clock/scenes.h"
#include "tests/support/harness.h"

#define CLOSE 1e-3

static const ExerciseSuite definition = {
    .prototype = "cl_int play(cl_device_id device, const char *source, int scene, double *seen)"};
static Exercise exercise = {.path = "none"};
static Submission submission;
static Executable executable;
static Case *test;
static Outcome *outcome;

static char *read_fixture(const char *name)
{
    g_autofree char *path = g_build_filename(places()->home, "tests", "clock", name, NULL);
    char *text = NULL;
    ck_assert(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static void open_runners(void)
{
    g_autofree char *scenes = read_fixture("scenes.h"), *code = read_fixture("host.c");
    GString *host = g_string_new(code);
    g_string_replace(host, "#include \"scenes.h\"", scenes, 1);
    submission.files[PART_HOST] = (SourceFile){FILE_WRITTEN, .text = g_string_free(host, FALSE)};
    submission.files[PART_KERNEL] = (SourceFile){FILE_GIVEN, .text = read_fixture("kernel.cl")};
    exercise.pack = course_pack(NULL);
    Sandbox *sandbox = sandbox_new(places()->libexec, (const char *[]){NULL}, NULL);
    const Device *device = doctor_choose_device(NULL, NULL);
    ck_assert(sandbox && device);
    executable = (Executable){&exercise, &definition, &submission, &submission,
                              .runners = runner_pool_new(sandbox, device, NULL)};
}

static void new_case(Scene scene)
{
    g_clear_pointer(&outcome, outcome_free);
    g_clear_pointer(&test, case_free);
    test = case_new((Shape){0}, 1, 0);
    case_scalar(test, "scene", INT, scene);
    case_in_out(test, "seen", DOUBLE, LIST(6), 0, 0);
    case_clock(test, (Clock){.call = 1e-6, .bus_rate = ITEMS * sizeof(uint32_t)});
    case_kernel_cost(test, "count",
                     (KernelCost){.step = 1.0 / ITEMS / PASSES, .argument = "passes"});
}

/* The first number is the time from the launch to the end, by the host's timer. */
static const double *run_case(void)
{
    outcome = executable_run(&executable,
                             (Run){.test = test, .runner = RUNNER_CHECKED, .with_host = true}, 30);
    ck_assert_pstr_eq(outcome->reply.trouble, NULL);
    return outcome_array(outcome, case_array(test, "seen"));
}

static const double *play(Scene scene)
{
    new_case(scene);
    return run_case();
}

enum { RUNNING = 1, QUEUED = 3 };

START_TEST(only_a_flushed_command_overlaps_the_hosts_work)
{
    const double *seen = play(FLUSHED);
    ck_assert_double_eq_tol(seen[0], 1, CLOSE);
    ck_assert_double_eq(seen[1], RUNNING);
    ck_assert_double_eq_tol(seen[2], 0, CLOSE);
    ck_assert_double_eq_tol(seen[3], 1, CLOSE);
    seen = play(UNFLUSHED);
    ck_assert_double_eq_tol(seen[0], 1.75, CLOSE);
    ck_assert_double_eq(seen[1], QUEUED);
    ck_assert_double_eq_tol(seen[2], 0.75, CLOSE);
}
END_TEST

START_TEST(engines_overlap_unless_something_orders_them)
{
    ck_assert_double_eq_tol(play(ONE_QUEUE)[0], 2, CLOSE);
    ck_assert_double_eq_tol(play(TWO_QUEUES_LINKED)[0], 2, CLOSE);
    ck_assert_double_eq_tol(play(TWO_QUEUES)[0], 1, CLOSE);
    ck_assert_double_eq_tol(outcome_busy_seconds(outcome, ENGINE_COMPUTE), 1, CLOSE);
    ck_assert_double_eq_tol(outcome_busy_seconds(outcome, ENGINE_COPY), 1, CLOSE);
    /* Filling the first buffer took a second too. */
    ck_assert_double_eq_tol(outcome->reply.timeline.total, 2, CLOSE);
}
END_TEST

START_TEST(loops_that_wait_end_on_time)
{
    const double *seen = play(POLLING);
    ck_assert_double_eq_tol(seen[0], 1, CLOSE);
    ck_assert_double_lt(seen[1], 2000);
    ck_assert_double_eq_tol(play(CALLBACK)[0], 1, 2 * CLOSE);
}
END_TEST

START_TEST(timers_agree)
{
    const double *seen = play(TIMERS);
    ck_assert_double_eq_tol(seen[0], 5, CLOSE);
    ck_assert_double_eq(seen[1], 5);
    ck_assert_double_eq(seen[2], 5);
    ck_assert_double_eq_tol(seen[3], 2, CLOSE);
}
END_TEST

START_TEST(sleeping_is_no_wait)
{
    play(SLEEP_FOR_WAIT);
    ck_assert(evidence_is(outcome_certain_evidence(outcome), KIND_MISSING_WAIT));
}
END_TEST

START_TEST(speed_changes_within_a_launch)
{
    new_case(FLUSHED);
    case_speed_change(test, 0.25, 3);
    case_speed_change(test, 0.5, 0.5);
    ck_assert_double_eq_tol(run_case()[3], 0.25 + 0.75 + 0.25, CLOSE);
}
END_TEST

START_TEST(the_watchdog_loses_the_context)
{
    enum { OUT_OF_RESOURCES = -5, ERROR_IN_WAIT_LIST = -14 };
    new_case(AFTERMATH);
    test->scenario.watchdog = 0.5;
    const double *seen = run_case();
    ck_assert_double_eq_tol(seen[0], 0.5, CLOSE);
    ck_assert_double_eq(seen[1], OUT_OF_RESOURCES);
    ck_assert_double_lt(seen[2], 0);
    ck_assert_double_eq(seen[3], ERROR_IN_WAIT_LIST);
    ck_assert_double_eq(seen[4], OUT_OF_RESOURCES);
    ck_assert_double_eq(seen[5], 1);
    ck_assert(evidence_is(outcome_certain_evidence(outcome), KIND_WATCHDOG));

    new_case(AFTERMATH);
    test->scenario.watchdog = 1.01;
    seen = run_case();
    for (int i = 1; i < 6; i++)
        ck_assert_double_eq(seen[i], 0);
}
END_TEST

Suite *test_suite(void)
{
    Suite *tests = suite_create("clock");
    TCase *group = tcase_create("clock");
    tcase_add_unchecked_fixture(group, open_runners, NULL);
    tcase_add_test(group, only_a_flushed_command_overlaps_the_hosts_work);
    tcase_add_test(group, engines_overlap_unless_something_orders_them);
    tcase_add_test(group, loops_that_wait_end_on_time);
    tcase_add_test(group, timers_agree);
    tcase_add_test(group, sleeping_is_no_wait);
    tcase_add_test(group, speed_changes_within_a_launch);
    tcase_add_test(group, the_watchdog_loses_the_context);
    suite_add_tcase(tests, group);
    /* The tests share one runner. */
    g_setenv("CK_FORK", "no", TRUE);
    return tests;
}
