/* Checks each instruction: endless loops, and arithmetic that has no defined result. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The limits are in instructions, for one work-item and for the whole job. */
void instructions_begin(uint64_t item_limit, uint64_t total_limit);
void instructions_begin_group(void);
/* Whether a limit has stopped the kernel. */
bool instructions_stopped(void);
/* Stops the kernel once it has gone out of bounds very often. */
void instructions_count_stray_access(void);
