/* A suite's own criteria: marks for a kernel's counts, checks of its wording, rules for a host's
 * calls, and trials of a host on further cases. A criterion passes unless it is failed. */
#pragma once

#include "checker/metrics.h"
#include "common/kinds.h"
#include "grader/suite/outcome.h"
#include "grader/suite/part.h"

/* The grading of one answer. It owns the cases and outcomes that these functions return. */
typedef struct Attempt Attempt;

/* One line of the verdict. The macros below make the usual kinds. */
typedef struct Criterion {
    const char *title;
    int weight;
    Part part;    /* the file that it judges */
    bool is_gate; /* if it fails, the later ones about that file are not run */
    bool needs_simulator;
    bool needs_both_parts;
    void (*judge)(Attempt *attempt, const struct Criterion *criterion);
    const void *data;
} Criterion;

/* Marks a count of the simulator's: full marks up to `full`, none from `none` on. */
typedef struct Threshold {
    Shape shape;
    Metric metric;
    double full, none;
    const char *advice;
    const struct Threshold *next; /* which is looked at only if this one earns full marks */
} Threshold;

/* Some kernels are right on one device and wrong on the next. No run can tell, so the source is
 * read. A list of these ends with an empty one. */
typedef struct {
    const char *pattern; /* a regular expression, for the code without its comments and strings */
    bool is_required;    /* else it is forbidden */
    const char *message, *advice;
} Wording;

/* Looks at what a host did on the last small case, which it got right. */
typedef struct {
    void (*look)(Attempt *attempt, const Outcome *outcome);
} Rule;

/* Runs a host on cases of its own. */
typedef struct {
    void (*run)(Attempt *attempt);
} Trials;

void judge_mark(Attempt *attempt, const Criterion *criterion);
void judge_wording(Attempt *attempt, const Criterion *criterion);
void judge_rule(Attempt *attempt, const Criterion *criterion);
void judge_trials(Attempt *attempt, const Criterion *criterion);

/* clang-format off */
#define CRITERION(title_, weight_, part_, judge_, ...) \
    {.title = (title_), .weight = (weight_), .part = (part_), .judge = (judge_), __VA_ARGS__}
#define HOST_CRITERION(title_, weight_, judge_, Data, function, ...) \
    CRITERION(title_, weight_, PART_HOST, judge_, .data = &(const Data){function}, __VA_ARGS__)

/* These two end with the fields of a Threshold. */
#define MARK(title_, weight_, ...) CRITERION(title_, weight_, PART_KERNEL, judge_mark, \
    .needs_simulator = true, .data = &(const Threshold){__VA_ARGS__})
#define GATE_MARK(title_, weight_, ...) CRITERION(title_, weight_, PART_KERNEL, judge_mark, \
    .needs_simulator = true, .data = &(const Threshold){__VA_ARGS__}, .is_gate = true)
#define PORTABLE(title_, weight_, wordings) \
    CRITERION(title_, weight_, PART_KERNEL, judge_wording, .data = (wordings), .is_gate = true)
/* These two end with the function, and then perhaps `.is_gate = true`. */
#define RULE(title_, weight_, ...) HOST_CRITERION(title_, weight_, judge_rule, Rule, __VA_ARGS__, )
#define TRIALS(title_, weight_, ...) \
    HOST_CRITERION(title_, weight_, judge_trials, Trials, __VA_ARGS__, )
/* clang-format on */

/* Of a call or a command, which may be NULL. */
#define PLACE_OF(call) ((call) ? (call)->at : NO_PLACE)

/* These fail the criterion, and return false. The text's first line says what happened, and the
 * rest is advice. */
bool rule_fail(Attempt *attempt, const Outcome *outcome, Place at, const char *kind,
               const char *format, ...) G_GNUC_PRINTF(5, 6);
/* It also names the case. */
bool trial_fail(Attempt *attempt, const Outcome *outcome, Place at, const char *kind,
                const char *format, ...) G_GNUC_PRINTF(5, 6);
/* At the first line of the file that the regular expression matches, outside comments. */
bool source_fail(Attempt *attempt, Part part, const char *pattern, const char *kind,
                 const char *format, ...) G_GNUC_PRINTF(5, 6);
/* After one of those: the share of its weight that the criterion earns even so, and a table or a
 * chart for the finding, or NULL. */
void criterion_give_credit(Attempt *attempt, double share, const char *chart);
bool criterion_has_failed(const Attempt *attempt);

/* Fails the criterion if the host read or mapped more than `allowed` bytes from the device. */
void rule_limit_downloads(Attempt *attempt, const Outcome *outcome, size_t allowed,
                          const char *advice);

/* A case from the suite's make_case, for the altered kernel. Change it, and then run it. */
Case *trial_case(Attempt *attempt, Shape shape);
/* These run the host under the strict driver. If that cannot be done they return NULL, the student
 * has been told why, and the criterion should just return. */
const Outcome *trial_run(Attempt *attempt, const Case *test);
/* The call of that number, counted from 1, fails with `error`. */
const Outcome *trial_run_failing(Attempt *attempt, const Case *test, size_t call, int error);
/* The run of one of the suite's small shapes. */
const Outcome *trial_small(Attempt *attempt, size_t index);
/* False for NULL. It fails the criterion if anything is amiss but a leak, which is left for
 * "releases all that it made". A wrong answer gets `advice`, unless that is NULL. */
bool trial_passes(Attempt *attempt, const Outcome *outcome, const char *advice);
