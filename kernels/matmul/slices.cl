/* The last pass of a multiply whose k was cut into slices. */
#define BATCH 16 /* loads under way at once */

/* Sums `slices` arrays of `length` floats into c, in a fixed order. */
__kernel void add_slices(ulong length, uint slices, __global const float *restrict parts,
                         __global float *restrict c)
{
    const size_t i = get_global_id(0);
    if (i >= length)
        return;
    float sum = 0.0f;
    for (uint first = 0; first < slices; first += BATCH) {
        float values[BATCH];
#pragma unroll
        for (uint j = 0; j < BATCH; j++)
            values[j] = first + j < slices ? parts[(first + j) * length + i] : 0.0f;
#pragma unroll
        for (uint j = 0; j < BATCH; j++)
            sum += values[j];
    }
    c[i] = sum;
}
