/* The kernels that the estimate is fitted on. Most of them press on one part of a GPU. None comes
 * from the course. */

__kernel void scale(__global const float *in, __global float *out)
{
    out[get_global_id(0)] = 2 * in[get_global_id(0)];
}

__kernel void scale4(__global const float4 *in, __global float4 *out)
{
    out[get_global_id(0)] = 2 * in[get_global_id(0)];
}

__kernel void invert_bytes(__global const uchar *in, __global uchar *out)
{
    out[get_global_id(0)] = 255 - in[get_global_id(0)];
}

__kernel void fill(__global float *out)
{
    out[get_global_id(0)] = 1;
}

__kernel void read_strided(__global const float *in, __global float *out, uint stride)
{
    out[get_global_id(0)] = in[get_global_id(0) * stride];
}

__kernel void write_strided(__global float *out, uint stride)
{
    out[get_global_id(0) * stride] = 1;
}

/* Neighbours write far apart, and the gaps are filled by other groups. */
__kernel void deal(__global const float *in, __global float *out, uint hands)
{
    const uint i = get_global_id(0);
    out[i % hands * (get_global_size(0) / hands) + i / hands] = in[i];
}

__kernel void gather(__global const uint *places, __global const float *in, __global float *out)
{
    out[get_global_id(0)] = in[places[get_global_id(0)]];
}

__kernel void scatter(__global const uint *places, __global float *out)
{
    out[places[get_global_id(0)]] = 1;
}

__kernel void sum_down(__global const float *in, __global float *out, uint count)
{
    float sum = 0;
    for (uint i = 0; i < count; i++)
        sum += in[i * get_global_size(0) + get_global_id(0)];
    out[get_global_id(0)] = sum;
}

__kernel void sum_along(__global const float *in, __global float *out, uint count)
{
    float sum = 0;
    for (uint i = 0; i < count; i++)
        sum += in[get_global_id(0) * count + i];
    out[get_global_id(0)] = sum;
}

/* Every group reads the same table. */
__kernel void reread(__global const float *table, __global float *out, uint count, uint stride,
                     uint step)
{
    float sum = 0;
    for (uint i = 0; i < count; i++)
        sum += table[get_local_id(0) * stride + i * step];
    out[get_global_id(0)] = sum;
}

__kernel void reread_constant(__constant float *table, __global float *out, uint count, uint stride)
{
    float sum = 0;
    for (uint i = 0; i < count; i++)
        sum += table[get_local_id(0) % 32 * stride + i];
    out[get_global_id(0)] = sum;
}

/* The pointers may be the same, so the sum cannot stay in a register. */
__kernel void accumulate(__global const float *in, __global float *out, uint count)
{
    for (uint i = 0; i < count; i++)
        out[get_global_id(0)] += in[i * 256 + get_local_id(0)];
}

__kernel void reread_local(__global float *out, uint count, uint stride, __local float *table)
{
    for (uint i = get_local_id(0); i < 2048; i += get_local_size(0))
        table[i] = i;
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (uint i = 0; i < count; i++)
        sum += table[get_local_id(0) % 32 * stride + i];
    out[get_global_id(0)] = sum;
}

__kernel void pass_round(__global float *out, uint count, __local float *ring)
{
    const uint lane = get_local_id(0), next = (lane + 1) & (get_local_size(0) - 1);
    float value = lane;
    for (uint i = 0; i < count; i++) {
        ring[lane] = value;
        barrier(CLK_LOCAL_MEM_FENCE);
        value += ring[next];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(0)] = value;
}

__kernel void mirror_blocks(__global const float *in, __global float *out, uint count,
                            __local float *block)
{
    const uint lane = get_local_id(0), size = get_local_size(0);
    for (uint i = 0; i < count; i++) {
        const size_t place = i * get_global_size(0) + get_global_id(0);
        block[lane] = in[place];
        barrier(CLK_LOCAL_MEM_FENCE);
        out[place] = block[size - 1 - lane];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

#define REPEAT(name, type, step)                        \
    __kernel void name(__global type *data, uint count) \
    {                                                   \
        const type a = data[get_global_id(0)];          \
        type x = a, y = a + 1;                          \
        for (uint i = 0; i < count; i++) {              \
            step;                                       \
        }                                               \
        data[get_global_id(0)] = x + y;                 \
    }
REPEAT(multiply_add, float, x = x * a + y; y = y * a + x)
REPEAT(multiply_add4, float4, x = x * a + y; y = y * a + x)
REPEAT(divide, float, x = (y + 2) / (x * x + 1); y = x + a)
REPEAT(root, float, x = sqrt(x * x + 1) * a)
REPEAT(inverse_root, float, x = rsqrt(x * x + y))
REPEAT(exponential, float, x = exp(-x * x) + a)
REPEAT(logarithm, float, x = log(x * x + 2))
REPEAT(sine, float, x = sin(x + a))
REPEAT(power, float, x = pow(x * x + 1, 0.3f))
REPEAT(mix_bits, uint, x ^= x << 13; x ^= x >> 17; x ^= x << 5; y += x)
REPEAT(multiply_integers, uint, x = x * y + a; y = y * x + i)
REPEAT(divide_integers, uint, x += y % (x | 1); y += a)
REPEAT(branch, uint, if ((a + i) % 4 == 0) x = x * x + y; else if (x > y) y ^= x >> 3; else y -= x)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
REPEAT(multiply_add_doubles, double, x = x * a + y; y = y * a + x)

__kernel void unrolled(__global float *data, uint count)
{
    float state[8];
    for (int j = 0; j < 8; j++)
        state[j] = data[get_global_id(0)] + j;
    for (uint i = 0; i < count; i++)
        for (int j = 0; j < 8; j++)
            state[j] = state[j] * 0.5f + state[(j + 3) % 8];
    data[get_global_id(0)] = state[0];
}

__kernel void private_table(__global uint *data, uint count, uint spread)
{
    uint table[32];
    for (int j = 0; j < 32; j++)
        table[j] = j;
    const uint start = data[get_global_id(0)] * spread;
    for (uint i = 0; i < count; i++)
        table[(start + i * 7) % 32] += i;
    data[get_global_id(0)] = table[start % 32];
}

__kernel void add_global(__global const uint *places, __global uint *totals)
{
    atomic_add(&totals[places[get_global_id(0)]], get_global_id(0));
}

__kernel void add_in_order(__global uint *totals, uint mask)
{
    atomic_add(&totals[get_global_id(0) & mask], get_global_id(0));
}

__kernel void count_items(__global uint *total)
{
    atomic_inc(total);
}

__kernel void add_local(__global uint *data, uint count, uint mask, uint amount)
{
    __local uint totals[256];
    totals[get_local_id(0)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint state = data[get_global_id(0)];
    for (uint i = 0; i < count; i++) {
        state = state * 1664525 + 1013904223;
        if (amount == 1)
            atomic_inc(&totals[state >> 24 & mask]);
        else
            atomic_add(&totals[state >> 24 & mask], amount);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = totals[get_local_id(0)];
}

__kernel void five_points(__global const float *in, __global float *out)
{
    const int width = get_global_size(0);
    const int i = (get_global_id(1) + 1) * width + get_global_id(0);
    out[i] = in[i] + 0.2f * (in[i - 1] + in[i + 1] + in[i - width] + in[i + width]);
}

__kernel void filter(__global const float *in, __global const float *taps, __global float *out,
                     uint count)
{
    float sum = 0;
    for (uint i = 0; i < count; i++)
        sum += taps[i] * in[get_global_id(0) + i];
    out[get_global_id(0)] = sum;
}

__kernel void smear(__read_only image2d_t picture, __global float *out, int count)
{
    const sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    const int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += read_imagef(picture, nearest, (int2)(x + i, y)).x;
    out[y * get_global_size(0) + x] = sum;
}

/* The compiler does not unroll these loops, since their counters could wrap round. */
__kernel void rolled_local(__global float *out, uint lanes, __local float *table)
{
    table[get_local_id(0)] = get_global_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    float most = 0;
    for (uint i = 0; get_local_id(0) < lanes && i < get_local_size(0); i++)
        most = fmax(most, table[i]);
    out[get_global_id(0)] = most;
}

__kernel void rolled_global(__global const float *in, __global float *out, uint count)
{
    const size_t end = count * get_global_size(0);
    float most = 0;
    for (uint i = get_global_id(0); i < end; i += get_global_size(0))
        most = fmax(most, in[i]);
    out[get_global_id(0)] = most;
}

__kernel void stage(__global const float *in, __global float *out, int count, __local float *block)
{
    for (int i = get_local_id(0); i < count; i += get_local_size(0))
        block[i] = in[get_group_id(0) * count + i];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = block[count - 1 - get_local_id(0)];
}

/* More lanes take part in each round. */
__kernel void spread(__global const float *in, __global float *out, __local float *block)
{
    const uint lane = get_local_id(0);
    if (lane == 0)
        block[0] = in[get_group_id(0)];
    for (uint done = 1; done < get_local_size(0); done *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < done)
            block[lane + done] = block[lane] + done;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = block[lane];
}

#define WORK_DOWN(name, turns)                                                    \
    __kernel void name(__global const float *in, __global float *out, uint count) \
    {                                                                             \
        float sum = 0;                                                            \
        for (uint i = 0; i < count; i++) {                                        \
            const float value = in[i * get_global_size(0) + get_global_id(0)];    \
            float term = value;                                                   \
            for (int turn = 0; turn < turns; turn++)                              \
                term = term * value + 1;                                          \
            sum += term;                                                          \
        }                                                                         \
        out[get_global_id(0)] = sum;                                              \
    }
WORK_DOWN(work_down_6, 6)
WORK_DOWN(work_down_24, 24)
