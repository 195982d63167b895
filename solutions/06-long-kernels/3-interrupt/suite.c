#include "../lamp.h"

#include <CL/cl.h>

enum { MOST_REPORTS = 64 };
#define PROMPT_SECONDS 0.05

/* SIGINT comes in the slice that the variant numbers, if it is not 0. */
static void make_case(Case *test)
{
    const size_t samples = test->shape.y, struck = test->shape.variant;
    const size_t done = struck ? MIN(struck * test->shape.z, samples) : samples;
    lamp_case(test, samples, SAMPLE_SECONDS);
    case_label(test, "%zu samples in slices of %zu", samples, test->shape.z);
    array_expect(case_output(test, "done", UINT, LIST(1)), 0, (double)done, 0);
    case_scratch(test, "reports", DOUBLE, LIST(2 * MOST_REPORTS));
    case_in_out(test, "more_light", FLOAT, LIST(test->shape.x), 0, 0)->role = ROLE_SCRATCH;
    case_scalar(test, "most_reports", UINT, MOST_REPORTS);
    case_scalar(test, "calls_again", UINT, struck > 0);
    case_scalar(test, "interrupted_report", UINT, 0);
    if (!struck)
        return;
    case_label(test, "%zu samples in slices of %zu, and Ctrl-C in slice %zu", samples,
               test->shape.z, struck);
    case_inject_fault(test, FAULT_INTERRUPT, lamp_after_slices(test, (double)struck - 0.8));
    lamp_expect(test, done);
}

static double note(const Outcome *outcome, const char *name)
{
    return json_decimal(json_object_get(outcome->reply, "notes"), name);
}

static char *diagnose(const Outcome *outcome)
{
    return outcome->run.test->shape.variant ? NULL : lamp_diagnose(outcome);
}

static long long finished_by(const json_t *launches, double time)
{
    long long samples = 0;
    for (size_t i = 0; i < json_array_size(launches); i++)
        if (json_decimal(json_array_get(launches, i), "end") <= time)
            samples += launch_count(json_array_get(launches, i));
    return samples;
}

static char *fault_in_reports(const Outcome *outcome, const json_t *launches)
{
    const Case *test = outcome->run.test;
    const double *reports = outcome_array(outcome, case_array(test, "reports"));
    double last = 0;
    for (int i = 0; i < MIN(note(outcome, "reports"), MOST_REPORTS); i++) {
        const double done = reports[2 * i], time = reports[2 * i + 1];
        const long long finished = finished_by(launches, time);
        if (done > (double)finished)
            return g_strdup_printf("progress is told of %.0f samples when the device has finished "
                                   "%lld\nA launch only puts a command in the queue. Wait for the "
                                   "slice before you count it as done.",
                                   done, finished);
        if (done > 0 && done < (double)finished)
            return g_strdup_printf("progress is told of %.0f samples when the device has finished "
                                   "%lld\nReport each slice as soon as it has finished, and count "
                                   "samples, with that slice's own among them.",
                                   done, finished);
        if (done - last > (double)test->shape.z)
            break;
        last = done;
    }
    if (last != case_array(test, "done")->expected[0])
        return g_strdup_printf("progress is not told of the slice that starts at sample %.0f\nCall "
                               "it after every slice, the last one too.",
                               last);
    if (json_object_get(json_object_get(outcome->reply, "notes"), "wrong_total"))
        return g_strdup_printf("progress is told that there are %.0f samples in all\nIts second "
                               "argument is `samples`.",
                               note(outcome, "wrong_total"));
    return NULL;
}

static bool reports_progress(Attempt *attempt, const Outcome *outcome)
{
    g_autoptr(json_t) launches = lamp_launches(outcome);
    char *fault = fault_in_reports(outcome, launches);
    if (fault)
        trial_fail(attempt, outcome, json_array_get(launches, 0), KIND_UNRESPONSIVE, fault);
    return !fault;
}

static void look_at_progress(Attempt *attempt, const Outcome *outcome)
{
    reports_progress(attempt, outcome);
}

static char *fault_in_stopping(const Outcome *outcome)
{
    const double slice = lamp_after_slices(outcome->run.test, 1);
    const double delay = note(outcome, "returned") - outcome_fault_time(outcome);
    if (note(outcome, "missed_signals") > 0 && delay > slice + PROMPT_SECONDS)
        return g_strdup("SIGINT goes to the caller's handler, and the job runs on\nWhere the "
                        "caller has none, Ctrl-C would kill the program and lose the sums. Install "
                        "your own handler before the first slice, and leave it until the last.");
    if (outcome_fault_time(outcome) >= 0 && delay > slice + PROMPT_SECONDS)
        return g_strdup_printf("the function returns %.1f s after Ctrl-C, and a slice takes %.1f s"
                               "\nWhat is in the queue cannot be taken back. Wait for each slice, "
                               "and look at your flag, before you launch the next.",
                               delay, slice);
    if (note(outcome, "left_undone_next_time") > 0)
        return g_strdup("after one call was interrupted, the next stops too, with no Ctrl-C\nThe "
                        "flag is still set. Clear it each time before you install the handler.");
    return NULL;
}

/* A host may launch the next slice before it reports the last, so either number can be right. */
static void interrupt_a_report(Attempt *attempt)
{
    g_autoptr(Case) test = attempt_case(attempt, (Shape){5, 9001, 2000}, true);
    case_scalar(test, "interrupted_report", UINT, test->shape.z);
    case_label(test, "Ctrl-C while the first slice is being reported");
    /* What the solution gives, should the run be compared with it. */
    array_expect((Array *)case_array(test, "done"), 0, (double)test->shape.z, 0);
    lamp_expect(test, test->shape.z);
    g_autoptr(Outcome) outcome = trial_run(attempt, test);
    if (!outcome)
        return;
    const double interrupted = note(outcome, "interrupted");
    g_autoptr(json_t) launches = lamp_launches(outcome);
    size_t i, done = 0;
    const json_t *launch;
    json_array_foreach (launches, i, launch) {
        if (interrupted > 0 && json_decimal(launch, "queued") > interrupted) {
            trial_fail(attempt, outcome, launch, KIND_UNRESPONSIVE,
                       g_strdup("this slice is started after Ctrl-C\nThe signal can come while "
                                "progress is running too. Keep your handler installed, and look at "
                                "your flag last of all before each launch."));
            return;
        }
        done += launch_count(launch);
    }
    array_expect((Array *)case_array(test, "done"), 0, (double)done, 0);
    lamp_expect(test, done);
    trial_passes(attempt, outcome, NULL);
}

static void judge_interrupts(Attempt *attempt, const Criterion *criterion G_GNUC_UNUSED)
{
    const Shape shapes[] = {{5, 30011, 2500, .variant = 4}, {5, 9001, 4000, .variant = 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autoptr(Case) test = attempt_case(attempt, shapes[i], true);
        g_autoptr(Outcome) outcome = trial_run(attempt, test);
        if (!outcome)
            return;
        char *fault = json_flag(outcome->reply, "finished") ? fault_in_stopping(outcome) : NULL;
        if (fault)
            trial_fail(attempt, outcome, NULL, KIND_UNRESPONSIVE, fault);
        if (fault || !trial_passes(attempt, outcome, NULL) || !reports_progress(attempt, outcome))
            return;
    }
    interrupt_a_report(attempt);
}

static void judge_handler(Attempt *attempt, const Criterion *criterion G_GNUC_UNUSED)
{
    const Outcome *unharmed = attempt->last_outcome;
    Run run = unharmed->run;
    run.fail_call = lamp_launch_call(unharmed, 1);
    run.fail_code = CL_OUT_OF_HOST_MEMORY;
    g_autoptr(Outcome) failed = attempt_run(attempt, run);
    const bool usually = note(unharmed, "handler_is_back");
    if (usually &&
        (!failed || !json_flag(failed->reply, "finished") || note(failed, "handler_is_back")))
        return;
    trial_fail(
        attempt, unharmed, NULL, KIND_LEAK,
        g_strdup_printf("%sSIGINT does not get its old handler back\nThe caller had one of "
                        "its own, and Ctrl-C no longer reaches it. Keep what sigaction gives "
                        "you through its third argument, and install that again on every "
                        "path out of the function.",
                        usually ? "when a launch fails, " : ""));
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES({1, 30011, 5000}, {5, 1500, 1000}, {37, 20011, 3000}),
    .large = SHAPES({131, 20011, 3000}),
    .prototype = "cl_int integrate(" LAMP_PARAMETERS
                 ", cl_uint slice, void (*progress)(cl_uint, cl_uint), cl_uint *done)",
    .alterations = LAMP_ALTERATIONS,
    .diagnose = diagnose,
    .extra = {{"reports what has really finished", 2, PART_HOST, .is_gate = true,
               .judge = judge_rule, .data = &(const Rule){look_at_progress}},
              {"stops within a slice of Ctrl-C", 4, PART_HOST, .is_gate = true,
               .judge = judge_interrupts},
              {"gives SIGINT back to the caller", 1, PART_HOST, .judge = judge_handler}},
};
