/* Tells in a few instructions whether an access may race with an earlier one.
 *
 * A cell holds the stamp of its last visitor, which is a group, the number of fences that the group
 * has passed, and a lane. Below the stamp are four sets of kinds of access: those by that lane
 * since the last fence, by the group's other lanes since then, by the group at any time, and by
 * other groups. A cell knows neither lines, nor the order that sub-groups and atomic functions
 * give. races.c finds those by running the launch again. */
#pragma once

#include "checker/simulator/run/access.h"

enum { LANE_SHIFT = 16, FENCES_SHIFT = 27 };
/* Multiplying a set by one of these moves it into its place in the cell. */
enum { BY_LANE = 0x1, BY_OTHER_LANES = 0x10, BY_GROUP = 0x100, BY_OTHER_GROUPS = 0x1000 };
/* A compare-and-swap loop starts from a plain read, and tries again if that was stale. So a swap,
 * like an atomic read, clashes only with plain writes. */
enum { READS = 1, WRITES = 2, UPDATES = 4, SWAPS = 8, ALL_KINDS = 15 };

static inline Cell set_of(AccessKind kind)
{
    return kind == ACCESS_READ                                 ? READS
           : kind == ACCESS_WRITE                              ? WRITES
           : kind == ACCESS_SWAP || kind == ACCESS_ATOMIC_READ ? SWAPS
                                                               : UPDATES;
}

static inline Cell clashes_with(Cell set)
{
    return set == READS     ? WRITES | UPDATES
           : set == WRITES  ? ALL_KINDS
           : set == UPDATES ? WRITES | READS
                            : WRITES;
}

/* If the count of fences wraps round, an access only looks more suspicious than it is. */
static inline Cell clock_after_fence(Cell clock, Cell group_unit)
{
    return (clock & -group_unit) | ((clock + ((Cell)1 << FENCES_SHIFT)) & (group_unit - 1));
}

/* The cell's sets, as the visitor with this stamp sees them. */
static inline Cell sets_seen(Cell cell, Cell stamp, Cell group_unit)
{
    const Cell difference = cell ^ stamp;
    if (difference >= group_unit)
        return (cell | cell << 4) & ALL_KINDS * BY_OTHER_GROUPS;
    const Cell lasting = cell & ALL_KINDS * (BY_GROUP | BY_OTHER_GROUPS);
    if (difference >> FENCES_SHIFT)
        return lasting;
    if (difference >> LANE_SHIFT)
        return lasting | ((cell | cell << 4) & ALL_KINDS * BY_OTHER_LANES);
    return cell & ALL_KINDS * (BY_LANE | BY_OTHER_LANES | BY_GROUP | BY_OTHER_GROUPS);
}

static inline Cell clashes_in(Cell sets, Cell set)
{
    return sets & clashes_with(set) * (BY_OTHER_LANES | BY_OTHER_GROUPS);
}

static inline Cell cell_after(Cell sets, Cell stamp, Cell set)
{
    return stamp | sets | set * (BY_LANE | BY_GROUP);
}

/* Whether several lanes have read since the last fence, and nothing clashes with one more. */
static inline bool has_only_readers(Cell cell, Cell stamp)
{
    const Cell telling = -((Cell)1 << FENCES_SHIFT) | READS * BY_OTHER_LANES |
                         clashes_with(READS) * (BY_LANE | BY_OTHER_LANES | BY_OTHER_GROUPS);
    return ((cell ^ stamp) & telling) == READS * BY_OTHER_LANES;
}

/* Records the visit, or returns false if it may be a race. */
static inline bool shadow_visit(const Worker *self, const Region *region, Cell *cell, Cell set)
{
    const Cell stamp = self->stamps[region->is_local];
    Cell old = __atomic_load_n(cell, __ATOMIC_RELAXED);
    if (set == READS && has_only_readers(old, stamp))
        return true;
    for (;;) {
        const Cell sets = sets_seen(old, stamp, self->group_unit);
        if (clashes_in(sets, set))
            return false;
        const Cell new = cell_after(sets, stamp, set);
        if (!region->is_shared) {
            *cell = new;
            return true;
        }
        /* One more reader changes nothing, and threads that only read do not slow each other. */
        if (new == old || (set == READS && old & READS * BY_OTHER_GROUPS) ||
            __atomic_compare_exchange_n(cell, &old, new, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
            return true;
    }
}
