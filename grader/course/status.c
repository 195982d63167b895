#include "grader/course/status.h"

#include <stddef.h>

const char *const status_names[] = {"pass", "fail", "todo", "skipped", "incomplete", "error", NULL};

const char *status_name(Status status)
{
    return status_names[status];
}

bool status_is_finished(Status status)
{
    return status == STATUS_PASS || status == STATUS_SKIPPED || status == STATUS_INCOMPLETE;
}
