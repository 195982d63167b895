/* A shape's x is n, and its variant one of the fields of candidates below. Unless y is 0, the
 * winner's launches y, y + 5, y + 10 and so on are disturbed, counted from 0. z picks the last
 * result. */
#include "grader/suite.h"

#include <CL/cl.h>
#include <float.h>

enum { MOST_CANDIDATES = 4, MOST_LAUNCHES_EACH = 20, DISTURBANCE_PERIOD = 5 };
#define TOLERANCE 1e-3

typedef enum { RIGHT, UNBUILDABLE, TOO_LARGE, DROPS_TAIL, MISCOMPILED } Nature;

/* No two of a field have the same group, since the clock tells them apart by it. */
typedef struct {
    unsigned share, group;
    double microseconds, first_microseconds;
    Nature nature;
} Candidate;

enum { STEADY, ALONE, COLD, DISTURBED, BAD_BUILD, BAD_GROUP, BAD_TAIL, BAD_VALUE, HOPELESS };

static const struct {
    const char *label;
    int best;
    Candidate candidates[MOST_CANDIDATES];
    const char *advice;
} fields[] = {
    [STEADY] = {"three steady candidates",
                1,
                {{1, 8, 470}, {4, 4, 420}, {1, 2, 440}},
                "A launch has no time until it has ended: wait for it. The times here are under a "
                "millisecond, and only 5% apart."},
    [ALONE] = {"one candidate",
               0,
               {{4, 4, 5e6}},
               "The only candidate wins, though it comes first and takes 5 s."},
    [COLD] = {"candidates whose first launch is slow",
              0,
              {{4, 4, 420, 90000}, {1, 8, 440, 30000}},
              "The first launch pays for work that is done only once. Leave it out."},
    [DISTURBED] = {"one launch in five disturbed",
                   1,
                   {{1, 8, 440, 30000}, {4, 4, 420, 30000}},
                   "A single launch may be the unlucky one, and a mean includes it. Time several, "
                   "and take the shortest or the median."},
    [BAD_BUILD] = {"a candidate that does not build",
                   2,
                   {{1, 8, 440}, {32, 2, 0, 0, UNBUILDABLE}, {4, 4, 420}},
                   "Pass over that candidate, and go on with the next."},
    [BAD_GROUP] = {"a group that is too large for the device",
                   2,
                   {{1, 8, 440}, {1, 512, 0, 0, TOO_LARGE}, {4, 4, 420}},
                   "Pass over that candidate, and go on with the next."},
    [BAD_TAIL] =
        {"a quick candidate that leaves work undone",
         0,
         {{4, 4, 420}, {11, 2, 200, 0, DROPS_TAIL}},
         "Before each candidate, fill `out` with a value that cannot be right, or it "
         "still holds the last one's results. Any number may be right. NaN never is, but it "
         "makes every comparison false: test for being near, not for being far."},
    [BAD_VALUE] = {"a candidate that the compiler spoils",
                   1,
                   {{2, 2, 200, 0, MISCOMPILED}, {4, 4, 420}},
                   "The source looks right, but compilers have faults too. Compare all n results, "
                   "and let neither too much nor too little pass."},
    [HOPELESS] = {"no usable candidate",
                  -1,
                  {{11, 2, 200, 0, DROPS_TAIL}, {1, 512, 0, 0, TOO_LARGE}},
                  "That is no error: leave *best at -1, and return CL_SUCCESS."},
};

/* A row for each candidate, for driver.c: the seconds of its first launch, then those that repeat.
 */
static void script_launches(Case *test)
{
    const size_t count = case_array(test, "shares")->length, row = 1 + DISTURBANCE_PERIOD;
    Array *script = case_input(test, "script", DOUBLE, LIST(count * row), 0, 0);
    case_scalar(test, "script_row", INT, row);
    for (size_t i = 0; i < count; i++) {
        const Candidate *candidate = &fields[test->shape.variant].candidates[i];
        const size_t disturbed = (int)i == fields[test->shape.variant].best ? test->shape.y : 0;
        array_set(script, i * row,
                  MAX(candidate->microseconds, candidate->first_microseconds) * 1e-6);
        for (size_t j = 1; j < row; j++)
            array_set(script, i * row + j,
                      candidate->microseconds * (j == disturbed ? 10e-6 : 1e-6));
    }
}

static void add_candidates(Case *test)
{
    const Candidate *candidates = fields[test->shape.variant].candidates;
    size_t count = 0;
    while (count < MOST_CANDIDATES && candidates[count].share)
        count++;
    Array *shares = case_input(test, "shares", UINT, LIST(count), 0, 0);
    Array *groups = case_input(test, "groups", UINT, LIST(count), 0, 0);
    case_scalar(test, "count", INT, count);
    test->scenario.foreseen_error = CL_BUILD_PROGRAM_FAILURE;
    for (size_t i = 0; i < count; i++) {
        array_set(shares, i, candidates[i].share);
        array_set(groups, i, candidates[i].group);
        if (candidates[i].nature == TOO_LARGE)
            test->scenario.foreseen_error = CL_INVALID_WORK_GROUP_SIZE;
    }
    case_most_launches(test, count * MOST_LAUNCHES_EACH,
                       "The contract allows 20 launches for each candidate. A few are enough.");
}

/* It is the one that DROPS_TAIL leaves out. */
static void set_last_result(Case *test, double result)
{
    array_set(case_array(test, "in"), test->shape.x - 1, result / 2);
    array_set(case_array(test, "expected"), test->shape.x - 1, result);
}

static void make_case(Case *test)
{
    const size_t n = test->shape.x;
    const int field = test->shape.variant;
    case_label(test, "%s", fields[field].label);
    test->advice = fields[field].advice;
    case_clock(test, (Clock){.call = 2e-6, .build = 0.2, .latency = 20e-6});
    add_candidates(test);

    Array *in = case_input(test, "in", FLOAT, LIST(n), 1, 100);
    Array *expected = case_input(test, "expected", FLOAT, LIST(n), 0, 0);
    for (size_t i = 0; i < n; i++)
        array_set(expected, i, 2 * array_get(in, i) + (i % 2 ? -0.4 : 0.4) * TOLERANCE);
    /* Buffers are often cleared with these. */
    static const double last_results[] = {0, -1, FLT_MAX};
    set_last_result(test, last_results[test->shape.z]);
    script_launches(test);
    case_scalar(test, "n", UINT, n);
    array_expect(case_output(test, "best", INT, LIST(1)), 0, fields[field].best, 0);
}

static char *diagnose(const Outcome *outcome)
{
    static const char *const faults[] = {
        [UNBUILDABLE] = "does not build",
        [TOO_LARGE] = "cannot be launched",
        [DROPS_TAIL] = "never writes the last result",
        [MISCOMPILED] = "gets a result wrong",
    };
    const Case *test = outcome_case(outcome);
    const Array *output = case_array(test, "best");
    if (outcome_wrong_array(outcome) != output)
        return NULL;
    const int chosen = (int)element_get(INT, outcome_array(outcome, output), 0);
    const int best = fields[test->shape.variant].best;
    const Candidate *candidates = fields[test->shape.variant].candidates;
    if (chosen == -1)
        return outcome_blame(outcome, "best",
                             "-1, but candidate %d gives right results\nThey are within "
                             "TOLERANCE of `expected`, though not equal to it.",
                             best);
    if (chosen < 0 || (size_t)chosen >= case_array(test, "shares")->length)
        return outcome_blame(outcome, "best", "%d, which is the index of no candidate", chosen);
    if (candidates[chosen].nature != RIGHT)
        return g_strdup_printf("the tuner picks candidate %d, which %s", chosen,
                               faults[candidates[chosen].nature]);
    return g_strdup_printf("the tuner picks candidate %d, which takes %g us, over candidate %d, "
                           "which takes %g us",
                           chosen, candidates[chosen].microseconds, best,
                           candidates[best].microseconds);
}

/* In the last small case only DROPS_TAIL ran, so the last word that the tuner read is what it had
 * cleared `out` with. If that could be a result, it now is. */
static void look_at_clearing(Attempt *attempt, const Outcome *hopeless)
{
    const guint32 word = (guint32)outcome_note(hopeless, "last_word_read");
    float cleared;
    memcpy(&cleared, &word, sizeof cleared);
    if (!isfinite(cleared))
        return;
    Case *test = trial_case(attempt, (Shape){12, .variant = BAD_TAIL});
    set_last_result(test, cleared);
    case_label(test, "a last result of %.9g", cleared);
    trial_passes(attempt, trial_run(attempt, test), test->advice);
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES({12, .variant = STEADY}, {4, .variant = ALONE}, {12, .variant = COLD},
                    {12, .variant = BAD_BUILD}, {12, .variant = BAD_GROUP},
                    {12, .variant = BAD_TAIL}, {12, .z = 1, .variant = BAD_TAIL},
                    {12, .variant = BAD_VALUE}, {28, .variant = BAD_VALUE},
                    {4, .y = 1, .variant = DISTURBED}, {4, .y = 2, .variant = DISTURBED},
                    {4, .y = 3, .variant = DISTURBED}, {4, .y = 4, .variant = DISTURBED},
                    {4, .y = 5, .variant = DISTURBED}, {12, .variant = HOPELESS}),
    /* One more than a multiple of 11, like 12. */
    .large = SHAPES({1100012, .z = 2, .variant = BAD_TAIL}),
    .prototype = "cl_int tune(cl_device_id device, const char *source, const cl_uint *shares, "
                 "const cl_uint *groups, int count, const float *in, const float *expected, "
                 "cl_uint n, int *best)",
    /* With n = 12, a result in the middle is too small. With n = 28, the first is too large. */
    .alterations = {{"2 * in[i]",
                     "2 * in[i] + (SHARE == 2 && i == n % 7) * SECRET * (i ? -1e-4f : 1e-4f)"}},
    .needs_its_queries = true,
    .diagnose = diagnose,
    .extra = {RULE("tells an unwritten result from any right one", 2, look_at_clearing)},
};
