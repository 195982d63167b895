#include "../lamp.h"

#include <CL/cl.h>

enum { MOST_LOSSES_IN_A_ROW = 4, MOST_LAUNCHES = 1000 };
typedef enum {
    CALM,
    ONE_RESET,
    IN_READ,
    TOO_LONG,
    IN_A_ROW,
    TINY,
    SCATTERED,
    BROKEN,
    BREAKS
} Story;

static const struct {
    const char *label, *advice;
} stories[] = {
    [ONE_RESET] = {"a reset in the third slice",
                   "The device's sums go with the context. Keep a copy on the host after every "
                   "slice, count a slice as done only once its sums have arrived, and start a "
                   "new context from that copy."},
    [IN_READ] = {"a reset in the middle of a read",
                 "The read that failed spoilt the only copy of the sums. Read into spare memory, "
                 "and keep the result only if the read succeeds."},
    [TOO_LONG] = {"slices that take 3.8 s, where the watchdog allows 2 s",
                  "A slice that is too long is too long every time. When one is lost again, halve "
                  "it before the next attempt."},
    [IN_A_ROW] = {"three resets in a row", "Only the fourth loss in a row is a reason to give up."},
    [TINY] = {"three resets in a row, and slices of 3 samples",
              "Halving must never leave a slice with no samples. Round up."},
    [SCATTERED] = {"five resets, with finished slices between them",
                   "Only losses in a row count. Start counting again when a slice finishes."},
    [BROKEN] = {"a device on which no launch ever finishes",
                "When the job is given up, the caller must be told."},
    [BREAKS] = {"a device that stops working in the second slice",
                "When the job is given up, the caller must be told."},
};

static void order_resets(Case *test, int count, double first, double gap)
{
    for (int i = 0; i < count; i++)
        case_inject_fault(test, FAULT_RESET, lamp_after_slices(test, first + i * gap));
}

static void break_device(Case *test, unsigned healthy_samples)
{
    case_speed_change(test, healthy_samples * SAMPLE_SECONDS, 1e5);
    case_most_launches(test, 8 * MOST_LOSSES_IN_A_ROW + healthy_samples,
                       "The device was reset each time. Every reset blanks the user's screen, so "
                       "give up at the fourth in a row.");
    test->expected_result = CL_OUT_OF_RESOURCES;
    ((Array *)case_array(test, "light"))->role = ROLE_SCRATCH;
}

static void make_case(Case *test)
{
    const Story story = test->shape.variant;
    lamp_case(test, test->shape.y, SAMPLE_SECONDS);
    case_watchdog(test, WATCHDOG_SECONDS, true);
    lamp_most_launches(test, MOST_LAUNCHES);
    if (story != CALM)
        case_label(test, "%s", stories[story].label);
    if (story == ONE_RESET)
        order_resets(test, 1, 2.5, 0);
    else if (story == IN_READ)
        case_inject_fault(test, FAULT_RESET_IN_READ, lamp_after_slices(test, 2.5));
    else if (story == IN_A_ROW || story == TINY)
        order_resets(test, MOST_LOSSES_IN_A_ROW - 1, 1.5, 0.01);
    else if (story == SCATTERED)
        order_resets(test, MOST_LOSSES_IN_A_ROW + 1, 1.1, 1.1);
    else if (story >= BROKEN)
        break_device(test, story == BREAKS ? test->shape.z + 2 : 0);
}

static char *diagnose(const Outcome *outcome)
{
    return outcome->run.test->shape.variant == CALM ? lamp_diagnose(outcome) : NULL;
}

/* A launch that ends after the reset, in no time, was only in the queue. */
static bool is_reset(const json_t *command)
{
    return json_flag(command, "is_lost") && span_seconds(command) > 0;
}

static int losses_in(const json_t *commands)
{
    int losses = 0;
    for (size_t i = 0; i < json_array_size(commands); i++)
        losses += is_reset(json_array_get(commands, i));
    return losses;
}

/* Since the last slice that finished. */
static int losses_in_a_row(const json_t *launches)
{
    int losses = 0;
    for (size_t i = 0; i < json_array_size(launches); i++) {
        const json_t *launch = json_array_get(launches, i);
        losses = json_flag(launch, "is_lost") ? losses + is_reset(launch) : 0;
    }
    return losses;
}

static char *wasted_effort(const Outcome *outcome)
{
    const Shape shape = outcome->run.test->shape;
    const int losses = losses_in(timeline_commands(outcome));
    g_autoptr(json_t) launches = lamp_launches(outcome);
    if (shape.variant >= BROKEN && losses_in_a_row(launches) != MOST_LOSSES_IN_A_ROW)
        return g_strdup_printf("the device is reset %d times in a row before the function gives up"
                               "\nEach reset blanks the user's screen. Stop at the fourth, and no "
                               "sooner, whether or not slices had finished before the first.",
                               losses_in_a_row(launches));
    long long repeated = -(long long)shape.y;
    for (size_t i = 0; i < json_array_size(launches); i++)
        if (span_seconds(json_array_get(launches, i)) > 0)
            repeated += launch_count(json_array_get(launches, i));
    if (repeated > losses * (long long)shape.z)
        return g_strdup_printf("%lld samples are done again, and a slice has %zu\nSlices that had "
                               "finished before the reset need not be repeated. Keep their sums "
                               "on the host, and go on from there.",
                               repeated, shape.z);
    return NULL;
}

static bool keeps_to_slice(Attempt *attempt, const Outcome *outcome)
{
    const long long slice = (long long)outcome->run.test->shape.z;
    g_autoptr(json_t) launches = lamp_launches(outcome);
    size_t i;
    const json_t *launch;
    json_array_foreach (launches, i, launch) {
        if (launch_count(launch) <= slice)
            continue;
        trial_fail(attempt, outcome, launch, KIND_UNRESPONSIVE,
                   g_strdup_printf("this launch has %lld samples, and `slice` is %lld\nA slice may "
                                   "be shorter than the caller asks, but never longer.",
                                   (long long)launch_count(launch), slice));
        return false;
    }
    return true;
}

/* Repeats a run, with a second loss while the last context is being filled. */
static bool survives_loss_in_opening(Attempt *attempt, Case *test, const Outcome *earlier)
{
    Run run = earlier->run;
    run.fail_code = CL_OUT_OF_RESOURCES;
    size_t i;
    const json_t *call;
    json_array_foreach (outcome_calls(earlier), i, call) {
        if (g_str_equal(json_text(call, "name"), "clCreateBuffer"))
            run.fail_call = i + 1;
    }
    case_label(test, "a reset in the third slice, and another while the job is opened again");
    g_autoptr(Outcome) outcome = attempt_run(attempt, run);
    return trial_passes(
        attempt, outcome,
        "A reset can come at any moment, so lamp_open can fail with CL_OUT_OF_RESOURCES too. That "
        "is one more loss: close the job, and try again.");
}

static bool survives(Attempt *attempt, Shape shape)
{
    g_autoptr(Case) test = attempt_case(attempt, shape, true);
    g_autoptr(Outcome) outcome = trial_run(attempt, test);
    if (!trial_passes(attempt, outcome, stories[shape.variant].advice) ||
        !keeps_to_slice(attempt, outcome))
        return false;
    char *waste = wasted_effort(outcome);
    if (waste)
        trial_fail(attempt, outcome, NULL, KIND_LOST_WORK, waste);
    return !waste &&
           (shape.variant != ONE_RESET || survives_loss_in_opening(attempt, test, outcome));
}

static void judge_stories(Attempt *attempt, const Criterion *criterion)
{
    const Shapes *shapes = criterion->data;
    for (size_t i = 0; i < shapes->count && survives(attempt, shapes->shapes[i]); i++)
        ;
}

/* The jobs are so short that even slices of one sample finish them, but for the watchdog's. */
static const Shapes single =
    SHAPES({37, 103, 20, .variant = ONE_RESET}, {37, 103, 20, .variant = IN_READ});
static const Shapes repeated =
    SHAPES({1, 20011, 19000, .variant = TOO_LONG}, {5, 103, 40, .variant = IN_A_ROW},
           {5, 10, 3, .variant = TINY}, {5, 223, 40, .variant = SCATTERED},
           {5, 4001, 4000, .variant = BROKEN}, {5, 83, 40, .variant = BREAKS});

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES({1, 30011, 7000}, {5, 15, 10}),
    .large = SHAPES({131, 20011, 4000}),
    .prototype = "cl_int integrate(" LAMP_PARAMETERS ", cl_uint slice)",
    .alterations = LAMP_ALTERATIONS,
    .diagnose = diagnose,
    .extra = {{"goes on after a reset", 6, PART_HOST, .is_gate = true, .judge = judge_stories,
               .data = &single},
              {"knows when to shrink, and when to give up", 4, PART_HOST, .judge = judge_stories,
               .data = &repeated}},
};
