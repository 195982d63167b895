/* Reports what is wrong with one access or one operation. */
#pragma once

#include "checker/simulator/run/access.h"

/* It strays, or the buffer's flags forbid it. */
void fault_of_access(const Access *access);
void fault_of_poison(const Access *access);
void fault_of_alignment(const Access *access);
