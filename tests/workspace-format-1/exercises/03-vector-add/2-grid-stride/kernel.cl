/* Sets sum[i] = a[i] + b[i] for every i below n, however many work-items there are. They share the
 * elements out so that, on each turn, neighbouring work-items take neighbouring elements.
 * Assumes: one dimension; any global size, smaller or larger than n; n >= 1. */
__kernel void strided_add(__global const float *a, __global const float *b, __global float *sum,
                          uint n)
{
    /* TASK: Loop over the elements that belong to this work-item. */
    const size_t stride = get_global_size(0);
    for (size_t i = get_global_id(0); i < n; i += stride)
        sum[i] = a[i] + b[i];
    /* END TASK */
}
