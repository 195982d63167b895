/* Counts how often each of the 256 values occurs among the n bytes of `data`, in bins[value].
 * Assumes: the 256 bins start at zero; one dimension; any global size, far below n or far above it;
 * any local size up to 1,024.
 * Marked: the atomic operations in global memory, where a group has thousands of bytes to count. */
#define BINS 256

__kernel void histogram(__global const uchar *data, uint n, __global uint *bins)
{
    /* TODO: Give the group a histogram of its own. Clear it, count into it, and add it to bins. */
}
