/* Counts all that a job asks of a device, for the profiler: bytes and arithmetic. */
#pragma once

#include "checker/oclgrind/events.h"
#include "checker/simulation.h"

/* Nothing is counted unless `is_wanted`. */
void workload_begin(bool is_wanted);
void workload_access(const Access *access);
void workload_instruction(const void *instruction);

/* Sets `operations` and `spaces`. */
void workload_summarise(Simulation *simulation);
