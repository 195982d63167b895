/* The student's memory as the trace sees it: is a range really there, and may the host touch it
 * now? Without AddressSanitizer every range passes and nothing is forbidden. */
#pragma once

#include "checker/api/call.h"

typedef struct {
    char *start;
    size_t size;
} Range;

bool ranges_overlap(Range a, Range b);

/* How many of the range's bytes, from its start, belong to the array that it starts in. */
size_t host_usable_size(Range range);
/* Fails the call, for certain, if the range runs past its array. */
void host_require(Call *call, Range range);

typedef enum { NOT_YET_FILLED, UNMAPPED } Ban;

/* From now on, the host's first access to the range is a finding. */
void host_forbid(Range range, Ban why, const Call *call);
void host_allow(const Call *call);
void host_forbid_nothing(void);

/* Bracket the trace's own access to a range that may be forbidden. */
void host_open(Range range);
void host_close(Range range);
