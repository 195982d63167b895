#include "checker/simulator/builtins/copies.h"

uint64_t copy_later(Address to, Address from, size_t element_size, size_t count, size_t to_stride,
                    size_t from_stride, uint64_t event)
{
    return sim_copy_later(&(GroupCopy){to, from, element_size, count, to_stride, from_stride},
                          event);
}

BUILTIN(void builtin_wait_group_events(int count, Address events))
{
    sim_wait_for_copies(events, count > 0 ? count : 0);
}

BUILTIN(void builtin_prefetch(void))
{
}
