/* What came of running one case. Nothing in it is trusted: the judge keeps its own inputs and
 * expectations, and reads the outputs into its own memory.
 *
 * The reply may hold:
 *   "finished"  the code ran to its end, and the arrays came back
 *   "result"    what the host function returned, or the build's status
 *   "evidence"  see checker/evidence.h
 *   "calls"     the host's OpenCL calls: {"name", "at", "status", "up", "down", "mapped_down",
 *               "detail", "group_items"}: the bytes that each moved, and what it launched
 *   "unavailable"  why this machine cannot run the case
 *   "notes"     numbers from the driver
 *   "traffic"   see checker/oclgrind/traffic.h
 *   "workload"  see checker/oclgrind/workload.h
 *   "seconds"   the kernels' time on the device
 *   "log", "printed" */
#pragma once

#include "grader/judge/cases/case.h"
#include "grader/judge/runs/runner_pool.h"

typedef struct {
    const Case *test; /* NULL to build the kernel only */
    RunnerKind runner;
    bool with_host;   /* the student's host runs, not the grader's */
    uint32_t poison;  /* see checker/poison.h; 0 fills with zeros */
    bool is_quiet;    /* what the code prints is dropped */
    bool is_for_show; /* any answer will do */
    bool measure;     /* count the traffic */
    unsigned repeats; /* launch this often, for the best time */
    size_t fail_call; /* this call, counted from 1, fails with `fail_code` */
    int fail_code;
} Run;

typedef struct {
    Run run;
    json_t *reply;
    GHashTable *arrays; /* name -> contents at the end */
} Outcome;

void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

/* The contents of one of the case's arrays at the end, or NULL if the run did not finish. */
const void *outcome_array(const Outcome *outcome, const Array *array);
const json_t *outcome_calls(const Outcome *outcome);

/* The first evidence that `matches`, or NULL. */
const json_t *outcome_find(const Outcome *outcome, bool (*matches)(const json_t *evidence));
bool evidence_is(const json_t *evidence, const char *kind);
bool evidence_is_certain(const json_t *evidence);
bool evidence_is_leak(const json_t *evidence);

/* Whether an element is as it was at the start, which for an output is poison. */
bool outcome_is_untouched(const Outcome *outcome, const Array *array, const void *actual,
                          size_t index);

typedef enum { ELEMENT_RIGHT, ELEMENT_WRONG, ELEMENT_UNWRITTEN, ELEMENT_TRAMPLED } ElementState;

ElementState outcome_element(const Outcome *outcome, const Array *array, const void *actual,
                             size_t index);
/* The first array that is not as it should be, inputs first; or NULL. */
const Array *outcome_wrong_array(const Outcome *outcome);
/* It finished with the expected result and arrays. Evidence is not looked at. */
bool outcome_is_right(const Outcome *outcome);
