/* Puts together the accesses that a GPU would make as one, and counts sectors and bank conflicts.
 */
#pragma once

#include "checker/simulator/run/access.h"

void warps_begin(void);
void warps_access(const Access *access, unsigned lane);
/* Work-items have come together, at a barrier or the group's end, so their warps are complete. */
void warps_settle(void);
