/* How late a student's work was, from whatever is known about when it came. */
#pragma once

#include "grader/classroom/model/assignment.h"
#include "grader/classroom/support/times.h"

typedef enum { LMS_SAYS_NOTHING, LMS_SAYS_ON_TIME, LMS_SAYS_LATE } LmsLateness;

typedef struct {
    Period submitted;
    gint64 extension; /* the last second of the student's own deadline, or 0 */
    bool is_waived;
    LmsLateness lms;    /* by the LMS's own due date, which the course file may have moved */
    double lms_seconds; /* how late the LMS says that it was, or 0 if it does not say */
} Timing;

typedef struct {
    int days; /* at the least */
    double percent;
    const char *doubt; /* why the penalty cannot be known, or NULL */
    const char *note;  /* or NULL */
} Lateness;

Lateness lateness_of(const Timing *timing, const LatePolicy *policy);
