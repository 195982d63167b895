/* Finds accesses to the same memory by two work-items, with nothing to order them. */
#pragma once

#include "checker/simulator/run/access.h"
#include "checker/simulator/run/launch.h"

/* Whether an earlier attempt saw a clash, so that this one follows the order of accesses. */
static inline bool races_are_suspected(void)
{
    return launch.is_suspected[false] || launch.is_suspected[true];
}

void races_begin_attempt(void);
void races_begin_group(void);
/* The group has come together. */
void races_meet(void);

/* Whether every access must now be passed to races_check. */
bool races_need_every_access(void);
/* Takes an access within global or local memory. Reports one race a launch, or one in each address
 * space. */
void races_check(const Access *access);
