/* The collective functions of work-groups and sub-groups: votes, broadcasts, reductions, scans and
 * shuffles. */
#include "checker/simulator/builtins/collectives.h"

#define FOLD(T, kind, member, name, team, span, operation, identity)              \
    BUILTIN T builtin_##name(T x)                                                 \
    {                                                                             \
        Fold fold = {span, operation, kind, {.member = identity}, {.member = x}}; \
        collective_fold(team, &fold);                                             \
        return fold.value.member;                                                 \
    }

#define SPAN(T, kind, member, least, most, name, team, span)           \
    FOLD(T, kind, member, name##_add, team, span, OPERATION_ADD, 0)    \
    FOLD(T, kind, member, name##_min, team, span, OPERATION_MIN, most) \
    FOLD(T, kind, member, name##_max, team, span, OPERATION_MAX, least)

#define FOLDS(...)                                                            \
    SPAN(__VA_ARGS__, work_group_reduce, IN_GROUP, REDUCE)                    \
    SPAN(__VA_ARGS__, work_group_scan_inclusive, IN_GROUP, SCAN_INCLUSIVE)    \
    SPAN(__VA_ARGS__, work_group_scan_exclusive, IN_GROUP, SCAN_EXCLUSIVE)    \
    SPAN(__VA_ARGS__, sub_group_reduce, IN_SUB_GROUP, REDUCE)                 \
    SPAN(__VA_ARGS__, sub_group_scan_inclusive, IN_SUB_GROUP, SCAN_INCLUSIVE) \
    SPAN(__VA_ARGS__, sub_group_scan_exclusive, IN_SUB_GROUP, SCAN_EXCLUSIVE)

FOLDS(int, NUMBER_SIGNED, whole, INT_MIN, INT_MAX)
FOLDS(long, NUMBER_SIGNED, whole, LONG_MIN, LONG_MAX)
FOLDS(uint, NUMBER_UNSIGNED, natural, 0, UINT_MAX)
FOLDS(ulong, NUMBER_UNSIGNED, natural, 0, ULONG_MAX)
FOLDS(float, NUMBER_FLOAT, real, -INFINITY, INFINITY)
FOLDS(double, NUMBER_DOUBLE, real, -INFINITY, INFINITY)

static int vote(Team team, Operation operation, int predicate)
{
    Fold fold = {REDUCE, operation, NUMBER_SIGNED, .value = {predicate != 0}};
    collective_fold(team, &fold);
    return fold.value.whole;
}

#define VOTES(prefix, team)                           \
    BUILTIN int builtin_##prefix##_all(int predicate) \
    {                                                 \
        return vote(team, OPERATION_MIN, predicate);  \
    }                                                 \
    BUILTIN int builtin_##prefix##_any(int predicate) \
    {                                                 \
        return vote(team, OPERATION_MAX, predicate);  \
    }

VOTES(work_group, IN_GROUP)
VOTES(sub_group, IN_SUB_GROUP)
VOTES(sub_group_non_uniform, IN_ACTIVE_PART)

static uint first_active(void)
{
    Fold fold = {REDUCE, OPERATION_MIN, NUMBER_SIGNED, .value = {builtin_get_sub_group_local_id()}};
    collective_fold(IN_ACTIVE_PART, &fold);
    return fold.value.whole;
}

BUILTIN int builtin_sub_group_elect(void)
{
    return builtin_get_sub_group_local_id() == first_active();
}

/* `exchange` is an expression in `bits`, which holds x. */
#define EXCHANGE(T, name, exchange, ...)         \
    BUILTIN T builtin_##name(T x, ##__VA_ARGS__) \
    {                                            \
        uint64_t bits = 0;                       \
        __builtin_memcpy(&bits, &x, sizeof x);   \
        bits = exchange;                         \
        __builtin_memcpy(&x, &bits, sizeof x);   \
        return x;                                \
    }
#define GROUP_BROADCAST(T, i, j, k, ...) \
    EXCHANGE(T, work_group_broadcast,    \
             collective_broadcast(IN_GROUP, bits, place_in_group(i, j, k)), __VA_ARGS__)
#define SHUFFLE(T, name, source) EXCHANGE(T, name, collective_shuffle(bits, source), uint n)

#define EXCHANGES(T)                                                                            \
    GROUP_BROADCAST(T, i, 0, 0, size_t i)                                                       \
    GROUP_BROADCAST(T, i, j, 0, size_t i, size_t j)                                             \
    GROUP_BROADCAST(T, i, j, k, size_t i, size_t j, size_t k)                                   \
    EXCHANGE(T, sub_group_broadcast, collective_broadcast(IN_SUB_GROUP, bits, n), uint n)       \
    EXCHANGE(T, sub_group_non_uniform_broadcast, collective_broadcast(IN_ACTIVE_PART, bits, n), \
             uint n)                                                                            \
    EXCHANGE(T, sub_group_broadcast_first, collective_shuffle(bits, first_active()))            \
    SHUFFLE(T, sub_group_shuffle, n)                                                            \
    SHUFFLE(T, sub_group_shuffle_xor, builtin_get_sub_group_local_id() ^ n)                     \
    SHUFFLE(T, sub_group_shuffle_up, (size_t)builtin_get_sub_group_local_id() - n)              \
    SHUFFLE(T, sub_group_shuffle_down, (size_t)builtin_get_sub_group_local_id() + n)            \
    BUILTIN int builtin_sub_group_non_uniform_all_equal(T x)                                    \
    {                                                                                           \
        return builtin_sub_group_non_uniform_all(x == builtin_sub_group_broadcast_first(x));    \
    }

#define ONLY_SCALAR(MACRO, T) MACRO(T)
FOR_TYPES(ONLY_SCALAR, EXCHANGES)

/* A vector goes one element at a time. */
#define VECTOR_BROADCAST(T, N, ...)                                                          \
    BUILTIN T##N builtin_sub_group_non_uniform_broadcast(T##N x, uint n)                     \
    {                                                                                        \
        for (int i = 0; i < N; i++)                                                          \
            ELEMENT(T, x, i) = builtin_sub_group_non_uniform_broadcast(ELEMENT(T, x, i), n); \
        return x;                                                                            \
    }
FOR_TYPES(FOR_VECTORS, VECTOR_BROADCAST)
