#include "checker/simulator/run/guards.h"

#include "checker/simulator/run/launch.h"

static int kinship(const Branch *branch, Ingredients index)
{
    const Ingredients shared = branch->tests & index;
    return shared & FROM_ANY_ID ? 2 : shared & (FROM_COUNTER | FROM_STRIDE) ? 1 : 0;
}

/* Goes back through the blocks that lead there, without going round any loop. */
Guards guards_of(unsigned block, Ingredients index)
{
    const Branch *branches = launch.code->branches.items;
    g_autofree bool *leads_there = g_new0(bool, launch.code->branches.count);
    leads_there[block] = true;
    Guards guards = {0};
    unsigned guard_line = 0;
    for (size_t i = block; !branches[i].is_first;) {
        const Branch *branch = &branches[--i];
        const bool by_true = branch->next[0] > i && leads_there[branch->next[0]];
        const bool by_false = branch->next[1] > i && leads_there[branch->next[1]];
        leads_there[i] = by_true || by_false;
        /* Either way leads there from the a of `a || b`, which is part of the guard even so. */
        const bool decides = by_true != by_false || (by_true && branch->line == guard_line);
        if (!branch->next[1] || !decides || (branch->is_loop && by_false))
            continue;
        guard_line = branch->line;
        guards.tested |= branch->tests;
        guards.tests_stride_with_id |= branch->tests & FROM_STRIDE && branch->tests & FROM_ANY_ID;
        guards.parts_lanes |= !branch->is_loop && branch->tests & FROM_LANE;
        if (!guards.nearest || kinship(branch, index) > kinship(guards.nearest, index))
            guards.nearest = branch;
    }
    return guards;
}

static unsigned guarded_meeting_before(unsigned block)
{
    for (const Branch *branch = &launch.code->branches.items[block];; branch--, block--) {
        if (branch->meeting_line && guards_of(block, 0).parts_lanes)
            return branch->meeting_line;
        if (branch->is_first)
            return 0;
    }
}

void warn_of_guarded_meeting(Evidence *evidence, unsigned block)
{
    const unsigned line = guarded_meeting_before(block);
    g_autofree char *advice = line ? evidence->advice : NULL;
    if (line)
        evidence->advice = g_strdup_printf(
            "Line %u calls a function that has a barrier, under a condition that depends on the "
            "work-item. The whole group must make each such call together: put it outside the "
            "condition.%s%s",
            line, advice && *advice ? "\n" : "", advice ?: "");
}

bool is_in_loop_without_barrier(unsigned block)
{
    const Branch *branches = launch.code->branches.items;
    bool is_in_loop = false;
    for (size_t end = block; end < launch.code->branches.count; end++) {
        const unsigned start = branches[end].next[0];
        if (!start || start > block)
            continue;
        is_in_loop = true;
        for (size_t i = start; i <= end; i++)
            if (branches[i].has_barrier || branches[i].meeting_line)
                return false;
    }
    return is_in_loop;
}
