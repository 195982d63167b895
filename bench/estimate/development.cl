/* Kernels of the development set, beside the course's own. They have a say in what the model
 * counts, and none in its weights. */

__kernel void transpose_plainly(uint width, uint height, __global const float *in,
                                __global float *out)
{
    const size_t x = get_global_id(0), y = get_global_id(1);
    out[x * height + y] = in[y * width + x];
}

__kernel void blur_plainly(int width, int height, __global const float *in, __global float *out)
{
    const int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int down = -2; down <= 2; down++)
        for (int across = -2; across <= 2; across++)
            sum += in[clamp(y + down, 0, height - 1) * width + clamp(x + across, 0, width - 1)];
    out[y * width + x] = sum / 25;
}

__kernel void sum_in_first_lane(__global const float *values, __global float *sums,
                                __local float *scratch)
{
    scratch[get_local_id(0)] = values[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) > 0)
        return;
    float sum = 0;
    for (uint i = 0; i < get_local_size(0); i++)
        sum += scratch[i];
    sums[get_group_id(0)] = sum;
}

__kernel void sum_with_remainders(__global const float *values, __global float *sums,
                                  __local float *scratch)
{
    const uint lane = get_local_id(0);
    scratch[lane] = values[get_global_id(0)];
    for (uint span = 1; span < get_local_size(0); span *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane % (2 * span) == 0)
            scratch[lane] += scratch[lane + span];
    }
    if (lane == 0)
        sums[get_group_id(0)] = scratch[0];
}

__kernel void scan_quadratically(__global const uint *in, __global uint *out, __local uint *scratch)
{
    scratch[get_local_id(0)] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint sum = 0;
    for (uint i = 0; i < get_local_id(0); i++)
        sum += scratch[i];
    out[get_global_id(0)] = sum;
}

__kernel void scan_by_doubling(__global const uint *in, __global uint *out, __local uint *scratch)
{
    const uint lane = get_local_id(0);
    uint sum = in[get_global_id(0)];
    for (uint span = 1; span < get_local_size(0); span *= 2) {
        scratch[lane] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        sum += lane >= span ? scratch[lane - span] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(0)] = sum;
}

__kernel void mandelbrot(__global uint *turns)
{
    const float2 c =
        (float2)(get_global_id(0), get_global_id(1)) * 3 / get_global_size(0) - (float2)(2, 1.5f);
    float x = 0, y = 0;
    uint turn = 0;
    for (; turn < 256 && x * x + y * y < 4; turn++) {
        const float next = x * x - y * y + c.x;
        y = 2 * x * y + c.y;
        x = next;
    }
    turns[get_global_id(1) * get_global_size(0) + get_global_id(0)] = turn;
}

float normal_below(float x)
{
    const float k = 1 / (1 + 0.2316419f * fabs(x));
    const float tail = 0.39894228f * exp(-0.5f * x * x) * k *
                       (0.3193815f + k * (-0.3565638f + k * (1.781478f + k * -1.821256f)));
    return x > 0 ? 1 - tail : tail;
}

__kernel void price_options(__global const float *prices, __global const float *years,
                            __global float *calls)
{
    const size_t i = get_global_id(0);
    const float price = prices[i] + 1, time = years[i] + 0.1f, spread = 0.3f * sqrt(time);
    const float upper = (log(price / 1.5f) + 0.065f * time) / spread;
    calls[i] =
        price * normal_below(upper) - 1.5f * exp(-0.02f * time) * normal_below(upper - spread);
}

__kernel void sparse_product(__global const uint *starts, __global const uint *columns,
                             __global const float *values, __global const float *x,
                             __global float *y)
{
    const size_t row = get_global_id(0);
    float sum = 0;
    for (uint i = starts[row]; i < starts[row + 1]; i++)
        sum += values[i] * x[columns[i]];
    y[row] = sum;
}

__kernel void binary_search(__global const uint *sorted, uint count, __global const uint *keys,
                            __global uint *places)
{
    const uint key = keys[get_global_id(0)];
    uint low = 0, high = count;
    while (low < high) {
        const uint middle = (low + high) / 2;
        if (sorted[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    places[get_global_id(0)] = low;
}

__kernel void follow_links(__global const uint *next, __global uint *ends, uint count)
{
    uint at = get_global_id(0);
    for (uint i = 0; i < count; i++)
        at = next[at];
    ends[get_global_id(0)] = at;
}

__kernel void bitonic_sort(__global const uint *in, __global uint *out, __local uint *keys)
{
    const uint lane = get_local_id(0);
    keys[lane] = in[get_global_id(0)];
    for (uint run = 2; run <= get_local_size(0); run *= 2) {
        for (uint gap = run / 2; gap > 0; gap /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            const uint other = lane ^ gap;
            if (other > lane && (keys[lane] > keys[other]) == ((lane & run) == 0)) {
                const uint mine = keys[lane];
                keys[lane] = keys[other];
                keys[other] = mine;
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = keys[lane];
}

__kernel void nearest_centre(__global const float4 *points, __constant float4 *centres, uint count,
                             __global uint *nearest)
{
    const float4 point = points[get_global_id(0)];
    float least = INFINITY;
    uint best = 0;
    for (uint i = 0; i < count; i++) {
        const float4 gap = point - centres[i];
        const float squared = dot(gap, gap);
        best = squared < least ? i : best;
        least = fmin(least, squared);
    }
    nearest[get_global_id(0)] = best;
}

__kernel void life(__global const uchar *now, __global uchar *next)
{
    const uint x = get_global_id(0), y = get_global_id(1), side = get_global_size(0);
    uint alive = 0;
    for (int down = -1; down <= 1; down++)
        for (int across = -1; across <= 1; across++)
            alive += now[((y + down) & (side - 1)) * side + ((x + across) & (side - 1))] & 1;
    next[y * side + x] = alive == 3 || (alive == 4 && now[y * side + x] & 1);
}

__kernel void to_grey(__global const uchar *colours, __global uchar *grey)
{
    const size_t i = get_global_id(0);
    grey[i] = 0.3f * colours[3 * i] + 0.59f * colours[3 * i + 1] + 0.11f * colours[3 * i + 2];
}

typedef struct {
    float position[3], velocity[3], mass, age;
} Particle;

__kernel void move_particles(__global Particle *particles)
{
    __global Particle *particle = &particles[get_global_id(0)];
    for (int axis = 0; axis < 3; axis++)
        particle->position[axis] += 0.01f * particle->velocity[axis];
}

__kernel void encipher(__global uint2 *blocks, uint key)
{
    uint2 block = blocks[get_global_id(0)];
    for (uint round = 1; round <= 32; round++) {
        const uint sum = round * 0x9E3779B9;
        block.x += ((block.y << 4) + key) ^ (block.y + sum) ^ ((block.y >> 5) + ~key);
        block.y += ((block.x << 4) + ~key) ^ (block.x + sum) ^ ((block.x >> 5) + key);
    }
    blocks[get_global_id(0)] = block;
}

__kernel void append_large(__global const float *values, __global uint *count, __global float *kept)
{
    const float value = values[get_global_id(0)];
    if (value > 0.5f)
        kept[atomic_inc(count) % get_global_size(0)] = value;
}

__kernel void fourier_terms(__global const float *samples, uint count, __global float2 *terms)
{
    const float step = 2 * M_PI_F * get_global_id(0) / get_global_size(0);
    float2 sum = 0;
    for (uint i = 0; i < count; i++)
        sum += samples[i] * (float2)(cos(step * i), sin(step * i));
    terms[get_global_id(0)] = sum;
}

__kernel void sort_windows(__global const float *in, __global float *medians, uint count)
{
    float window[16];
    for (uint i = 0; i < count; i++) {
        const float value = in[get_global_id(0) + i];
        uint place = i;
        for (; place > 0 && window[place - 1] > value; place--)
            window[place] = window[place - 1];
        window[place] = value;
    }
    medians[get_global_id(0)] = window[count / 2];
}

__kernel void diffuse(__global const float *in, __global float *out)
{
    const size_t row = get_global_size(0), plane = row * get_global_size(1);
    const size_t i = (get_global_id(2) + 1) * plane + get_global_id(1) * row + get_global_id(0);
    out[i] = 0.4f * in[i] + 0.1f * (in[i - 1] + in[i + 1] + in[i - row] + in[i + row] +
                                    in[i - plane] + in[i + plane]);
}
