#include "grader/classroom/model/assignment.h"

#include <math.h>

typedef struct {
    double least, most;
} Seconds;

static gint64 deadline_of(const LatePolicy *policy)
{
    return policy->deadline ? g_date_time_to_unix(policy->deadline) : 0;
}

/* An extension never brings a deadline forward. */
static bool is_extended(const Timing *timing, const LatePolicy *policy)
{
    return timing->extension > deadline_of(policy);
}

static Seconds seconds_late(const Timing *timing, const LatePolicy *policy)
{
    const gint64 due = MAX(deadline_of(policy), timing->extension);
    const Seconds measured = {(double)(timing->submitted.first - due),
                              (double)(timing->submitted.last - due)};
    if (timing->submitted.last && policy->deadline)
        return measured;
    if (timing->lms == LMS_SAYS_ON_TIME)
        return (Seconds){0, 0};
    const double stated = timing->lms_seconds;
    if (timing->submitted.last && due)
        return stated ? (Seconds){MIN(measured.least, stated), MIN(measured.most, stated)}
                      : measured;
    if (timing->lms == LMS_SAYS_NOTHING || is_extended(timing, policy))
        return (Seconds){0, INFINITY};
    if (stated)
        return policy->deadline ? (Seconds){0, INFINITY} : (Seconds){stated, stated};
    return (Seconds){1, INFINITY};
}

static double days_for(double seconds, const LatePolicy *policy)
{
    return seconds > policy->grace_minutes * 60 ? ceil(seconds / SECONDS_PER_DAY) : 0;
}

static double percent_for(double days, const LatePolicy *policy)
{
    const double most = MIN(policy->most_percent, 100);
    return policy->percent_per_day > 0 ? MIN(days * policy->percent_per_day, most) : 0;
}

static const char *what_is_lacking(const Timing *timing, const LatePolicy *policy)
{
    if (!policy->deadline)
        return "the late penalty cannot be known without a deadline in the course file";
    if (timing->submitted.last)
        return "the late penalty depends on just when the work was handed in";
    return timing->lms == LMS_SAYS_LATE
               ? "it is marked late, and the penalty depends on when it was handed in"
               : "the late penalty cannot be known: nothing says when it was handed in";
}

Lateness lateness_of(const Timing *timing, const LatePolicy *policy)
{
    if (timing->is_waived)
        return (Lateness){0};
    const Seconds late = seconds_late(timing, policy);
    const double least = days_for(late.least, policy), most = days_for(late.most, policy);
    Lateness lateness = {.days = (int)MIN(least, G_MAXINT), .percent = percent_for(least, policy)};
    if (percent_for(most, policy) != lateness.percent)
        lateness.doubt = what_is_lacking(timing, policy);
    else if (least != most && timing->lms == LMS_SAYS_LATE)
        lateness.note = "marked late, with no time given";
    if (timing->extension && !is_extended(timing, policy))
        lateness.note = "the extension is not after the deadline, and changes nothing";
    return lateness;
}
