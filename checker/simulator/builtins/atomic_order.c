#include "checker/simulator/builtins/atomics.h"

/* OpenCL C numbers its orders as the compiler does. */
static unsigned order_of(int order)
{
    return order == __ATOMIC_RELAXED   ? ORDER_RELAXED
           : order == __ATOMIC_ACQUIRE ? ORDER_ACQUIRE
           : order == __ATOMIC_RELEASE ? ORDER_RELEASE
                                       : ORDER_ACQUIRE | ORDER_RELEASE;
}

void *atomic_to_load(Address at, size_t size, int order)
{
    return sim_atomic(at, size, ATOMIC_LOAD, order_of(order) & ORDER_ACQUIRE);
}

void *atomic_to_store(Address at, size_t size, int order)
{
    return sim_atomic(at, size, ATOMIC_STORE, order_of(order) & ORDER_RELEASE);
}

void *atomic_to_update(Address at, size_t size, int order)
{
    return sim_atomic(at, size, ATOMIC_UPDATE, order_of(order));
}

void *atomic_to_compare(Address at, size_t size, int order)
{
    return sim_atomic(at, size, ATOMIC_COMPARE_SWAP, order_of(order));
}

BUILTIN(void builtin_atomic_work_item_fence(unsigned fences, int order))
{
    if (fences & (FENCE_LOCAL | FENCE_GLOBAL))
        sim_fence(order_of(order));
}
