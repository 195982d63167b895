#include "grader/classroom/grading/verdict.h"

#include <math.h>

static const char *const names[] = {"pass",  "fail",    "todo",      "skipped", "incomplete",
                                    "error", "missing", "ambiguous", "refused", NULL};

SCHEMA(verdict_schema, Verdict, STRUCT_FIELD(result, result_schema, .key = ""),
       FIELD(status, .names = names), STRUCT_FIELD(points, number_schema),
       STRUCT_FIELD(device, report_device_schema, .is_optional = true),
       FIELD(reason, .is_optional = true), FIELD(simulator_optional, .is_optional = true));

Verdict verdict_of_result(const Result *result, const ReportDevice *device)
{
    Verdict copy;
    schema_copy(
        &verdict_schema,
        &(Verdict){*result, (VerdictStatus)result->status, result->points, .device = *device},
        &copy);
    return copy;
}

Verdict verdict_without_result(const Task *task, VerdictStatus status, const char *reason)
{
    return (Verdict){{.id = g_strdup(task->id), .max_points = (int)task->max_points},
                     status,
                     status == VERDICT_MISSING ? 0 : NAN,
                     .reason = g_strdup(reason)};
}

void verdict_clear(Verdict *verdict)
{
    schema_clear(&verdict_schema, verdict);
}

bool verdict_load(const char *path, Verdict *verdict)
{
    if (schema_load(&verdict_schema, path, verdict) &&
        !(verdict->points < 0 || verdict->points > verdict->result.max_points))
        return true;
    verdict_clear(verdict);
    return false;
}

const char *verdict_status_name(const Verdict *verdict)
{
    return names[verdict->status];
}

bool is_ungraded(const Verdict *verdict)
{
    return verdict->status == VERDICT_ERROR || verdict->status == VERDICT_SKIPPED;
}

void verdict_withhold(Verdict *verdict, char *reason)
{
    g_free(verdict->reason);
    verdict->reason = reason;
    verdict->points = NAN;
}

double verdict_points(const Verdict *verdict)
{
    return isnan(verdict->points) ? 0 : verdict->points;
}
