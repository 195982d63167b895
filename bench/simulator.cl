/* Right kernels of different kinds, for timing simulators. Each takes the same parameters: `a` and
 * `b` hold whole numbers from 0 to 15, and `out` starts as zeros. */
#define PARAMETERS __global const float *a, __global const float *b, __global float *out
#define GROUP 256
#define TILE 16

__kernel void saxpy(PARAMETERS)
{
    const size_t i = get_global_id(0);
    out[i] = 2.0f * a[i] + out[i];
}

__kernel void add_vectors(PARAMETERS)
{
    const size_t i = get_global_id(0);
    vstore4(vload4(i, a) + vload4(i, b), i, out);
}

__kernel void stencil(PARAMETERS)
{
    const int x = get_global_id(0), y = get_global_id(1), side = get_global_size(0);
    if (x == 0 || y == 0 || x == side - 1 || y == side - 1)
        return;
    const int i = y * side + x;
    out[i] = a[i - side] + a[i - 1] + a[i + 1] + a[i + side] - 2.0f * a[i];
}

__kernel void transpose(PARAMETERS)
{
    __local float tile[TILE][TILE + 1];
    const int x = get_local_id(0), y = get_local_id(1), side = get_global_size(0);
    const int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
    tile[y][x] = a[(top + y) * side + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[(left + y) * side + top + x] = tile[x][y];
}

__kernel void tiled_multiply(PARAMETERS)
{
    __local float tile_a[TILE][TILE], tile_b[TILE][TILE];
    const int x = get_local_id(0), y = get_local_id(1), side = get_global_size(0);
    const int col = get_global_id(0), row = get_global_id(1);
    float sum = 0.0f;
    for (int start = 0; start < side; start += TILE) {
        tile_a[y][x] = a[row * side + start + x];
        tile_b[y][x] = b[(start + y) * side + col];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < TILE; i++)
            sum += tile_a[y][i] * tile_b[i][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[row * side + col] = sum;
}

__kernel void reduce(PARAMETERS)
{
    __local float sums[GROUP];
    const int lane = get_local_id(0);
    sums[lane] = a[get_global_id(0)];
    for (int stride = GROUP / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < stride)
            sums[lane] += sums[lane + stride];
    }
    if (lane == 0)
        out[get_group_id(0)] = sums[0];
}

__kernel void scan(PARAMETERS)
{
    __local float sums[GROUP];
    const int lane = get_local_id(0);
    sums[lane] = a[get_global_id(0)];
    for (int stride = 1; stride < GROUP; stride *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        const float before = lane >= stride ? sums[lane - stride] : 0.0f;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[lane] += before;
    }
    out[get_global_id(0)] = sums[lane];
}

__kernel void global_histogram(PARAMETERS)
{
    const size_t i = get_global_id(0);
    atomic_inc((__global uint *)out + (int)(16.0f * a[i] + b[i]));
}

__kernel void local_histogram(PARAMETERS)
{
    __local uint bins[GROUP];
    const size_t lane = get_local_id(0), items = get_global_size(0);
    bins[lane] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (size_t i = get_global_id(0); i < 16 * items; i += items)
        atomic_inc(&bins[(int)(16.0f * a[i] + b[i])]);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add((__global uint *)out + lane, bins[lane]);
}

__kernel void blocked_multiply(PARAMETERS)
{
    const int col = 4 * get_global_id(0), row = 4 * get_global_id(1), side = 4 * get_global_size(0);
    float sums[4][4] = {{0.0f}};
    for (int k = 0; k < side; k++) {
        float across[4];
        for (int x = 0; x < 4; x++)
            across[x] = b[k * side + col + x];
        for (int y = 0; y < 4; y++) {
            const float down = a[(row + y) * side + k];
            for (int x = 0; x < 4; x++)
                sums[y][x] += down * across[x];
        }
    }
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 4; x++)
            out[(row + y) * side + col + x] = sums[y][x];
}

__kernel void all_pairs(PARAMETERS)
{
    const int self = get_global_id(0), count = get_global_size(0);
    const float x = a[self], y = b[self];
    float potential = 0.0f;
    for (int other = 0; other < count; other++) {
        const float dx = a[other] - x, dy = b[other] - y;
        potential += rsqrt(dx * dx + dy * dy + 1.0f);
    }
    out[self] = potential;
}

__kernel void mandelbrot(PARAMETERS)
{
    const int col = get_global_id(0), row = get_global_id(1), side = get_global_size(0);
    const float left = 3.0f * col / side - 2.0f, top = 3.0f * row / side - 1.5f;
    float x = 0.0f, y = 0.0f;
    int turns = 0;
    for (; turns < 200 && x * x + y * y < 4.0f; turns++) {
        const float next_x = x * x - y * y + left;
        y = 2.0f * x * y + top;
        x = next_x;
    }
    out[row * side + col] = turns;
}

/* These two are for measuring memory. */
__kernel void add_to_floats(PARAMETERS)
{
    out[get_global_id(0)] += 1.0f;
}

__kernel void add_to_bytes(PARAMETERS)
{
    ((__global uchar *)out)[get_global_id(0)] += 1;
}
