/* Counts all that a job asks of a device, for the profiler: bytes and arithmetic. */
#pragma once

#include "checker/oclgrind/events.h"
#include "common/json.h"

/* Nothing is counted unless `is_wanted`. */
void workload_begin(bool is_wanted);
void workload_access(const Access *access);
void workload_instruction(const void *instruction);

/* {"operations", "spaces": [{"name", "read", "written"}]}, with global memory first. An operation
 * is a floating-point +, -, * or / on one element; fma and mad are two. */
json_t *workload_summary(void);
