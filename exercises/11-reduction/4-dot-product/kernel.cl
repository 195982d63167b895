/* Two kernels that make a dot product of any length. Each shares n terms among its work-groups, in
 * any way that you like, and stores each group's total in partials[the group's id]. The terms are
 * values[i] in partial_sums, and a[i] * b[i] in partial_dots. The host launches either one, and
 * then partial_sums on the partial results, with a single group.
 * Assumes: one dimension; any global size, far below n or far above it; any local size up to
 * 1,024; `scratch` has one float for each work-item of a group; the terms are finite.
 * Marked: the sectors of global memory that they touch, and the longest chain of memory accesses
 * that must follow one another. */

/* Exercise 11.1 as a function. It has barriers, so the whole group must call it together. Returns
 * the sum of their values to work-item 0, and only part of it to the others. */
float group_sum(float value, __local float *scratch)
{
    const uint lane = get_local_id(0);
    scratch[lane] = value;
    for (uint count = get_local_size(0); count > 1;) {
        const uint kept = (count + 1) / 2;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane + kept < count)
            scratch[lane] += scratch[lane + kept];
        count = kept;
    }
    return scratch[lane];
}

__kernel void partial_sums(__global const float *values, uint n, __global float *partials,
                           __local float *scratch)
{
    /* TODO: Add up this work-item's terms, then the group's, and store the group's total. */
}

__kernel void partial_dots(__global const float *a, __global const float *b, uint n,
                           __global float *partials, __local float *scratch)
{
    /* TODO: The same, with products as the terms. */
}
