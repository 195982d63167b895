/* The grading of one submission, and what a criterion may do with it. */
#pragma once

#include "grader/judge/runs/executable.h"
#include "grader/report/result.h"

struct Attempt {
    const ExerciseSuite *suite;
    Executable student, reference;
    guint32 seed;
    bool shows_speed;
    Result *result;

    /* Set by a criterion about itself. */
    double credit;       /* the share of its weight that it earns in spite of a finding */
    bool is_unavailable; /* it could not be run; a note says why */
    bool has_trouble;    /* nothing more can be judged */

    /* The first run that a fault was found in, for the debugger. Its case is gone. */
    bool has_failing_run;
    Run failing_run;
    Shape failing_shape;

    /* Kept by one criterion for the next. */
    Finding *pending[PART_COUNT];
    Case *final_case;
    json_t *stores; /* the simulator's: the first line that writes each buffer */
    json_t *loads;  /* and the first that reads each, by "kernel.parameter" */
    Case *last_case;
    Outcome *last_outcome;
};

/* With `altered`, the case expects what the altered kernel computes. */
Case *attempt_case(const Attempt *attempt, Shape shape, bool altered);

/* The last large case, or with none the last small one. The attempt keeps it: it is slow to make.
 */
const Case *attempt_final_case(Attempt *attempt);
/* A small case that is more than the smallest. */
Shape attempt_example(const Attempt *attempt);

/* Whether the case needs what the runner lacks. If so, a note tells the student. */
bool attempt_skips(Attempt *attempt, const Case *test, RunnerKind runner);

/* Runs the student's code. Whatever looks like the machine's fault is tried on the course's
 * solution too, and a run that timed out or lost its runner is tried again, with a limit scaled to
 * that. Returns NULL after
 * trouble, or if the simulator cannot run the code: the criterion should then just return. */
Outcome *attempt_run(Attempt *attempt, Run run);

/* Whether the outcome is right, by comparison and by the suite's own `verify`. */
bool attempt_is_right(const Attempt *attempt, const Outcome *outcome);

/* The name of a code that the host function returned. */
const char *attempt_error_name(const Attempt *attempt, int code);

/* Makes a finding from evidence, or points a remark at a PLACE, in the student's terms. */
Finding *attempt_finding(Attempt *attempt, const Outcome *outcome, const json_t *evidence);
void attempt_locate(Attempt *attempt, const Outcome *outcome, const json_t *place, Remark *remark);
/* A finding at one of outcome_calls. */
Finding *attempt_finding_at(Attempt *attempt, const Outcome *outcome, const json_t *call,
                            const char *kind, const char *format, ...) G_GNUC_PRINTF(5, 6);

/* Fails the running criterion and takes over the finding. What the code printed in `outcome`, which
 * may be NULL, is shown with it. */
void attempt_fail(Attempt *attempt, const Outcome *outcome, Finding *finding);
/* A fault of the grader or the machine. The exercise ends as an error. */
void attempt_trouble(Attempt *attempt, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Takes over a case and its outcome, as `last_outcome`, in place of the ones kept before. */
const Outcome *attempt_keep(Attempt *attempt, Case *test, Outcome *outcome);

void attempt_clear(Attempt *attempt);
