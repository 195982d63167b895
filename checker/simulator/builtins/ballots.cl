/* Ballots: masks of 128 bits, with one for each work-item of a sub-group. */
#include "checker/simulator/builtins/collectives.h"

BUILTIN uint4 builtin_sub_group_ballot(int predicate)
{
    uint4 mask;
    collective_ballot(predicate, (uint *)&mask);
    return mask;
}

BUILTIN int builtin_sub_group_ballot_bit_extract(uint4 mask, uint place)
{
    return ELEMENT(uint, mask, place / 32 % 4) >> place % 32 & 1;
}

BUILTIN int builtin_sub_group_inverse_ballot(uint4 mask)
{
    return builtin_sub_group_ballot_bit_extract(mask, builtin_get_sub_group_local_id());
}

static uint count_below(uint4 mask, uint end)
{
    uint count = 0;
    for (uint place = 0; place < end; place++)
        count += builtin_sub_group_ballot_bit_extract(mask, place);
    return count;
}

BUILTIN uint builtin_sub_group_ballot_bit_count(uint4 mask)
{
    return count_below(mask, builtin_get_sub_group_size());
}

BUILTIN uint builtin_sub_group_ballot_inclusive_scan(uint4 mask)
{
    return count_below(mask, builtin_get_sub_group_local_id() + 1);
}

BUILTIN uint builtin_sub_group_ballot_exclusive_scan(uint4 mask)
{
    return count_below(mask, builtin_get_sub_group_local_id());
}

/* With no bit set, the result is undefined. */
static uint find_bit(uint4 mask, uint place, int step)
{
    while (place < builtin_get_sub_group_size() &&
           !builtin_sub_group_ballot_bit_extract(mask, place))
        place += step;
    return place;
}

BUILTIN uint builtin_sub_group_ballot_find_lsb(uint4 mask)
{
    return find_bit(mask, 0, 1);
}

BUILTIN uint builtin_sub_group_ballot_find_msb(uint4 mask)
{
    return find_bit(mask, builtin_get_sub_group_size() - 1, -1);
}

#define MASK(name, relation)                                                           \
    BUILTIN uint4 builtin_get_sub_group_##name##_mask(void)                            \
    {                                                                                  \
        uint4 mask = 0;                                                                \
        for (uint place = 0; place < builtin_get_sub_group_size(); place++)            \
            ELEMENT(uint, mask, place / 32) |=                                         \
                (uint)(place relation builtin_get_sub_group_local_id()) << place % 32; \
        return mask;                                                                   \
    }

MASK(eq, ==)
MASK(ge, >=)
MASK(gt, >)
MASK(le, <=)
MASK(lt, <)
