/* Checks each access by itself: its bounds, its buffer's flags, and whether it reads poison. */
#pragma once

#include "checker/oclgrind/events.h"

void memory_begin(uint32_t word);
void memory_check(const Access *access);
