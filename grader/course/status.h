/* How an exercise stands after a check. */
#pragma once

#include <stdbool.h>

typedef enum {
    STATUS_PASS,
    STATUS_FAIL,
    STATUS_TODO,
    STATUS_SKIPPED,
    STATUS_INCOMPLETE,
    STATUS_ERROR,
} Status;

extern const char *const status_names[]; /* as in docs/json.md; the last is NULL */

/* Whether the student can move on. */
bool status_is_finished(Status status);
