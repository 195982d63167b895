/* What `clbook check` made of one answer, and what the class's rules make of that. */
#pragma once

#include "grader/classroom/model/assignment.h"
#include "grader/report/json_report.h"

/* A result's statuses, and then the reasons why an answer has none. */
typedef enum {
    VERDICT_PASS = STATUS_PASS,
    VERDICT_FAIL = STATUS_FAIL,
    VERDICT_TODO = STATUS_TODO,
    VERDICT_SKIPPED = STATUS_SKIPPED,
    VERDICT_INCOMPLETE = STATUS_INCOMPLETE,
    VERDICT_ERROR = STATUS_ERROR,
    VERDICT_MISSING,
    VERDICT_AMBIGUOUS,
    VERDICT_REFUSED,
} VerdictStatus;

typedef struct {
    Result result; /* The next two count in place of its own status and points. */
    VerdictStatus status;
    double points; /* NAN if they are for the instructor to decide */
    ReportDevice device;
    char *reason;            /* or NULL */
    bool simulator_optional; /* it was reached under --allow-no-simulator */
} Verdict;

extern const Schema verdict_schema;

Verdict verdict_of_result(const Result *result, const ReportDevice *device);
/* For an answer that was not judged. */
Verdict verdict_without_result(const Task *task, VerdictStatus status, const char *reason);
void verdict_clear(Verdict *verdict);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Verdict, verdict_clear)

/* Leaves zeros and fails if the file is missing or damaged, so that the work is graded again. */
bool verdict_load(const char *path, Verdict *verdict);

const char *verdict_status_name(const Verdict *verdict);

/* Whether the grader or the machine kept the answer from being judged. */
bool is_ungraded(const Verdict *verdict);

/* Leaves the points for the instructor to decide. Takes `reason`. */
void verdict_withhold(Verdict *verdict, char *reason);

/* Withheld points count as none. */
double verdict_points(const Verdict *verdict);
