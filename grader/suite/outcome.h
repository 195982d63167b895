/* What came of running one case. The outcome owns what these return, unless they say otherwise. */
#pragma once

#include "grader/suite/case.h"
#include "grader/suite/history.h"

typedef struct Outcome Outcome;

void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

const Case *outcome_case(const Outcome *outcome);
/* The code ran to its end, and the arrays came back. */
bool outcome_is_finished(const Outcome *outcome);
/* The student's host ran, not the grader's. */
bool outcome_is_of_host(const Outcome *outcome);
/* The grader made one of the host's calls fail. */
bool outcome_had_failing_call(const Outcome *outcome);
/* By one of the scenario's faults. */
bool outcome_was_killed(const Outcome *outcome);
/* Whether the checker saw any sign of that kind of fault; see common/kinds.h. */
bool outcome_shows(const Outcome *outcome, const char *kind);

/* The contents of one of the case's arrays at the end, or NULL if the run did not finish. */
const void *outcome_array(const Outcome *outcome, const Array *array);
const void *outcome_values(const Outcome *outcome, const char *name);
/* The same as text, up to a NUL. The caller frees it. */
char *outcome_text(const Outcome *outcome, const char *name);
/* The first array that is not as it should be, inputs first; or NULL. */
const Array *outcome_wrong_array(const Outcome *outcome);
/* The first element of an output that is not as it should be; or its length. */
size_t outcome_first_wrong(const Outcome *outcome, const Array *array);
/* Whether an element is as it was at the start, which for an output is poison. */
bool outcome_is_untouched(const Outcome *outcome, const Array *array, const void *actual,
                          size_t index);

/* For `verify` and `diagnose` to return: "*parameter is " and the rest. The finding then points at
 * the line of the host that stores it. */
char *outcome_blame(const Outcome *outcome, const char *parameter, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* A number that driver.c gave to clbook_note; 0 if it gave none. */
double outcome_note(const Outcome *outcome, const char *name);
bool outcome_has_note(const Outcome *outcome, const char *name);
/* In the scenario's folder at the end. */
Files outcome_files(const Outcome *outcome);

HostCalls outcome_calls(const Outcome *outcome);
/* The first of that name, or NULL. */
const HostCall *outcome_call(const Outcome *outcome, const char *name);
/* Its place among the calls, counted from 1; or 0 for NULL. */
size_t outcome_call_number(const Outcome *outcome, const HostCall *call);

/* The rest needs the fake clock. */
const Timeline *outcome_timeline(const Outcome *outcome);
/* The seconds that an engine spent on commands. */
double outcome_busy_seconds(const Outcome *outcome, Engine engine);
/* Of a call, a command or a piece of the host's work. */
#define span_seconds(span) ((span)->end - (span)->start)

/* `launch` points at each of the timeline's commands that ran a kernel. */
#define EACH_LAUNCH(launch, outcome)                        \
    LIST_EACH (launch, outcome_timeline(outcome)->commands) \
        if (*launch->kernel)
size_t outcome_launch_count(const Outcome *outcome);
/* Counted from 0. NULL past the last. */
const TimedCommand *outcome_launch(const Outcome *outcome, size_t index);
/* A uint that the kernel was given; 0 if there is none of that name, or `launch` is NULL. */
long launch_argument(const TimedCommand *launch, const char *name);
