/* Puts together the accesses that a GPU would make as one, and counts sectors and bank conflicts.
 */
#pragma once

#include "checker/simulator/run/access.h"

/* What a GPU would do as one instruction: the nth time that each lane of a warp gets there. */
typedef struct {
    long offsets[WARP_SIZE];
} Turn;

/* The turns of one warp at one site, since its group last came together. */
typedef struct {
    Access first;
    unsigned first_lane;
    bool is_started;
    uint32_t taken[WARP_SIZE];
    LIST_OF(Turn) turns;
} Series;

void warps_begin(void);
void warps_access(const Access *access, unsigned lane);
/* Work-items have come together, at a barrier or the group's end, so their warps are complete. */
void warps_settle(void);
/* The Series that warps_settle is about to take, in the order in which they began. */
const GPtrArray *warps_started(void);

/* For accesses of `size` bytes: the distinct pieces of `unit` bytes that they touch, and the most
 * distinct words that they want from one bank. */
uint64_t turn_units(const Turn *turn, long size, long unit);
uint64_t turn_bank_turns(const Turn *turn, long size);
