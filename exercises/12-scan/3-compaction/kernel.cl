/* Copies the values that are greater than `limit` to the start of `kept`, in their order, and
 * leaves the rest of `kept` alone. First count_kept stores, in counts[the group's id], how many of
 * its values a group will keep. The host scans the counts into `offsets`, and then move_kept moves
 * the values. A work-item's share is the value at its global id, if there is one. It may be NaN.
 * Assumes: one dimension; any local size up to 1,024, the same for both; the global size is n
 * rounded up to it; `scratch` has one uint for each work-item of a group.
 * Marked: the longest chain of memory accesses in move_kept that must follow one another. */

/* Exercise 12.1 as a function, which the whole group must call together. Returns the sum of the
 * values of the work-items before this one, and sets `*total` to the sum of them all. */
uint group_scan(uint value, uint *total, __local uint *scratch)
{
    const uint lane = get_local_id(0), size = get_local_size(0);
    scratch[lane] = value;
    uint span = 1;
    for (; span < size; span *= 2) {
        const uint end = (lane + 1) * 2 * span - 1;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (end < size)
            scratch[end] += scratch[end - span];
    }
    for (span /= 2; span > 0; span /= 2) {
        const uint end = (lane + 1) * 2 * span - 1;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (end + span < size)
            scratch[end + span] += scratch[end];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint before = lane > 0 ? scratch[lane - 1] : 0;
    *total = scratch[size - 1];
    /* The caller may use scratch again at once. */
    barrier(CLK_LOCAL_MEM_FENCE);
    return before;
}

__kernel void count_kept(__global const float *values, uint n, float limit, __global uint *counts,
                         __local uint *scratch)
{
    const size_t i = get_global_id(0);

    /* TODO: Count the values that this group will keep. */
}

__kernel void move_kept(__global const float *values, uint n, float limit,
                        __global const uint *offsets, __global float *kept, __local uint *scratch)
{
    const size_t i = get_global_id(0);

    /* TODO: Find the place of this work-item's value in kept, and store it there if it passes. */
}
