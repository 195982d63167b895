/* Sets sum[i] = a[i] + b[i] for every i below n.
 * Assumes: one dimension; the global size is n rounded up to the local size; n >= 1. */
__kernel void vector_add(__global const float *a, __global const float *b, __global float *sum,
                         uint n)
{
    /* TASK: Find this work-item's element, and add it if there is one. */
    const size_t i = get_global_id(0); /* 0 .. n - 1, and a few more in the last group */
    if (i < n)
        sum[i] = a[i] + b[i];
    /* END TASK */
}
/* One more thing to try. */
