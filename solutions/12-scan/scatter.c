#include "scatter.h"

void scatter_case(Case *test, const char *more)
{
    case_in_groups(test, more);
    case_local_each(test, "scratch", sizeof(uint32_t));
    test->hides_inputs = true;
    test->is_backwards = test->shape.z == BACKWARDS;
    if (test->is_backwards)
        test->advice = "The kernel passed while the simulator ran the work-items in the order of "
                       "their ids. This time it ran the last one first, as a device may. An atomic "
                       "counter hands out places in order of arrival; a scan, in order of ids.";
}

Array *scatter_offsets(Case *test, const char *name, const uint32_t *counts, size_t length)
{
    Array *offsets = case_input(test, name, UINT, LIST(length), 0, 0);
    for (size_t i = 0, sum = 0; i < length; sum += counts[i++])
        array_set(offsets, i, sum);
    return offsets;
}
