/* Sets squares[i] to the square of values[i], for every i below n.
 * Assumes: one dimension; the global size is at least n. */
__kernel void square(__global const float *values, __global float *squares, uint n)
{
    const size_t i = get_global_id(0);
    if (i < n)
        squares[i] = values[i] * values[i];
}
