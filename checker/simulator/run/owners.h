/* The first shadow of a buffer, which is all that most kernels need: it allows each unit of memory
 * either one work-item, or readers alone, or atomic functions alone. It knows nothing of barriers,
 * so anything else makes the launch start again with the cells of shadow.h. */
#pragma once

#include "checker/simulator/run/access.h"

/* The lowest bit says that the owner has written. Work-items are the even numbers in between. */
static const Owner NOBODY = 0, WRITTEN = 1, ATOMICS = UINT32_MAX, READERS = UINT32_MAX - 3;

/* The place after a group's last work-item is that of its asynchronous copies. */
static inline uint64_t first_owner_of(uint64_t group, unsigned group_size)
{
    return 2 * (group * (group_size + 1) + 1);
}

static inline bool owners_suffice(uint64_t group_count, unsigned group_size)
{
    return group_count < READERS && first_owner_of(group_count, group_size) < READERS;
}

/* Records the visit, or returns false if it is more than an owner can describe. */
static inline bool owner_visit(const Worker *self, const Region *region, Owner *owner,
                               AccessKind kind)
{
    const Owner visitor = kind > ACCESS_WRITE ? ATOMICS : self->owner | (kind == ACCESS_WRITE);
    Owner old = __atomic_load_n(owner, __ATOMIC_RELAXED);
    for (;;) {
        const bool is_own = old == NOBODY || (old ^ visitor) <= WRITTEN;
        if (!is_own && (kind != ACCESS_READ || old & WRITTEN))
            return false;
        const Owner new = is_own ? old | visitor : READERS;
        if (new == old)
            return true;
        if (!region->is_shared) {
            *owner = new;
            return true;
        }
        if (__atomic_compare_exchange_n(owner, &old, new, false, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED))
            return true;
    }
}
