/* Sets lengths[i] to the square root of x[i]^2 + y[i]^2 for every i below n, within 16 ULPs, for
 * any floats at all: zero, denormal or huge. A length beyond FLT_MAX is infinity. An infinite input
 * gives infinity, and a NaN gives a NaN; with one of each, either will do.
 *
 * Use no double, none of hypot, length, distance and normalize, and no native_, half_ or fast_
 * function. On the device, the grader makes even a literal such as 1.0 a float.
 * Assumes: one dimension; the global size is at least n. */
float length_of(float x, float y)
{
    /* TODO: The squares leave the range of float long before the length does. */
    return sqrt(x * x + y * y);
}

__kernel void vector_lengths(__global const float *x, __global const float *y,
                             __global float *lengths, uint n)
{
    const size_t i = get_global_id(0);
    if (i < n)
        lengths[i] = length_of(x[i], y[i]);
}
