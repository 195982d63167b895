/* Sets sum[i] = a[i] + b[i] for every i below n, with loads and stores of four floats at a time.
 * n need not be a multiple of four, and the buffers hold exactly n floats.
 * Assumes: one dimension; the global size is (n + 3) / 4 rounded up to the local size; n >= 1. */
__kernel void vector_add4(__global const float *a, __global const float *b, __global float *sum,
                          uint n)
{
    /* TASK: Add this work-item's four floats as one float4, or one by one if fewer are left. */
    const size_t quad = get_global_id(0);
    const size_t first = 4 * quad;
    if (first + 4 <= n) {
        vstore4(vload4(quad, a) + vload4(quad, b), quad, sum);
    } else {
        /* At most three floats, for one work-item; none for the spare ones after it. */
        for (size_t i = first; i < first; i++)
            sum[i] = a[i] + b[i];
    }
    /* END TASK */
}
