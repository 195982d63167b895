/* Asynchronous copies between global and local memory. An event is a number of the simulator's. */
#include "checker/simulator/builtins/copies.h"

#define COPY(To, From, T, to_stride, from_stride)                                               \
    BUILTIN ulong builtin_async_work_group_strided_copy(                                        \
        To T *to, const From T *from, size_t count, size_t stride, event_t event)               \
    {                                                                                           \
        return copy_later((Address)to, (Address)from, sizeof(T), count, to_stride, from_stride, \
                          __builtin_astype(event, ulong));                                      \
    }

/* A stride applies to the global side, so here the address spaces do matter. */
#define COPIES(T, N, ...)                                                                     \
    COPY(__local, __global, T##N, 1, stride)                                                  \
    COPY(__global, __local, T##N, stride, 1)                                                  \
    BUILTIN ulong builtin_async_work_group_copy(__global T##N *to, const __global T##N *from, \
                                                size_t count, event_t event)                  \
    {                                                                                         \
        return copy_later((Address)to, (Address)from, sizeof(T##N), count, 1, 1,              \
                          __builtin_astype(event, ulong));                                    \
    }

FOR_TYPES(FOR_WIDTHS, COPIES)
