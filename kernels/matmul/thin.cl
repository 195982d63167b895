/* c = a * b where c has few rows or few columns, in plain OpenCL C. Such a multiply uses each value
 * of its large matrix only a few times, so all that matters is to keep many loads under way. A
 * group computes a small TILE_M x TILE_N tile of c. Its work-items share out TILE_K steps of k at a
 * time, read straight from global memory, and add up their patches at the end.
 * Assumes: quads.cl comes first; the sizes are powers of two; PATCH_N is at most 4. */
#define ITEMS_N (TILE_N / PATCH_N)
#define ITEMS (ITEMS_N * TILE_K * (TILE_M / PATCH_M))
#define TILE (TILE_M * TILE_N)
/* Steps that a work-item loads before it uses the first. */
#define DEPTH 4

/* What a patch needs for one step of k. */
typedef struct {
    float a[PATCH_M];
    float b[4];
} Operands;

/* `corner` is the patch's first (column, row). Past the edges of c, the last row or column is read
 * again and its results are dropped. From step `end` on, the operands are zeros. */
INLINE Operands load_operands(uint m, uint n, uint k, __global const float *a,
                              __global const float *b, uint2 corner, uint step, uint end)
{
    Operands operands = {{0.0f}};
    if (step >= end)
        return operands;
#pragma unroll
    for (int y = 0; y < PATCH_M; y++)
        operands.a[y] = a[(size_t)min(corner.y + y, m - 1) * k + step];
    b += (size_t)step * n;
    if (VECTOR * PATCH_N == 16) {
        vstore4(load_whole_quad(b + min(corner.x, n - 4), 1), 0, operands.b);
    } else {
#pragma unroll
        for (int x = 0; x < PATCH_N; x++)
            operands.b[x] = b[min(corner.x + x, n - 1)];
    }
    return operands;
}

INLINE void accumulate(float sums[PATCH_M][PATCH_N], const Operands *operands)
{
#pragma unroll
    for (int y = 0; y < PATCH_M; y++)
#pragma unroll
        for (int x = 0; x < PATCH_N; x++)
            sums[y][x] += operands->a[y] * operands->b[x];
}

/* Dimension 0 counts tiles. Dimension 1 counts slices of k, as in gpu.cl. */
__kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void
multiply(uint m, uint n, uint k, __global const float *restrict a, __global const float *restrict b,
         __global float *restrict c, uint slice_k)
{
    __local float parts[TILE_K * TILE];
    const uint id = get_local_id(0), layer = id / ITEMS_N % TILE_K;
    const uint left = id % ITEMS_N * PATCH_N, top = id / ITEMS_N / TILE_K * PATCH_M;
    const uint2 corner = tile_corner(m, n), patch = corner + (uint2)(left, top);
    const uint2 span = slice_span(k, slice_k);
    const uint first = span.x, end = span.y;

    float sums[PATCH_M][PATCH_N] = {{0.0f}};
    Operands ahead[DEPTH];
#pragma unroll
    for (int i = 0; i < DEPTH; i++)
        ahead[i] = load_operands(m, n, k, a, b, patch, first + layer + i * TILE_K, end);
#pragma unroll 1
    for (uint step = first + layer; step < end; step += DEPTH * TILE_K) {
#pragma unroll
        for (int i = 0; i < DEPTH; i++) {
            accumulate(sums, &ahead[i]);
            ahead[i] = load_operands(m, n, k, a, b, patch, step + (DEPTH + i) * TILE_K, end);
        }
    }

#pragma unroll
    for (int y = 0; y < PATCH_M; y++)
#pragma unroll
        for (int x = 0; x < PATCH_N; x++)
            parts[layer * TILE + (top + y) * TILE_N + left + x] = sums[y][x];
    for (uint half_count = TILE_K / 2 * TILE; half_count >= TILE; half_count /= 2) {
        /* Each round reads what other work-items stored in the one before. */
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint i = id; i < half_count; i += ITEMS)
            parts[i] += parts[i + half_count];
    }
    /* So does this. */
    barrier(CLK_LOCAL_MEM_FENCE);

    c += get_group_id(1) * m * n;
    for (uint i = id; i < TILE; i += ITEMS) {
        const uint row = corner.y + i / TILE_N, col = corner.x + i % TILE_N;
        if (row < m && col < n)
            c[(size_t)row * n + col] = parts[i];
    }
}
