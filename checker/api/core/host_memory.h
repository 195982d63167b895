/* The program's memory: is a range really there, and may the host touch it now? Without
 * AddressSanitizer every range passes and nothing is forbidden. */
#pragma once

#include "checker/api/core/call.h"

bool ranges_overlap(Range a, Range b);

/* Fails the call, for certain, if the range runs past its array. */
void host_require(Call *call, Range range);

typedef enum { NOT_YET_FILLED, UNMAPPED } ForbiddenReason;

/* From now on, the host's first access to the range is a finding. */
void host_forbid(Range range, ForbiddenReason why, const Call *call);
void host_allow(const Call *call);
void host_forbid_nothing(void);

/* Bracket the driver's own access to a range that may be forbidden. */
void host_open(Range range);
void host_close(Range range);
