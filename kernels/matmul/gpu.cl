/* c = a * b on any GPU, in plain OpenCL C. This is chapter 4's register-blocked kernel, with the
 * waiting taken out. A group computes a TILE_M x TILE_N tile of c, TILE_K steps of k at a time, and
 * each of its work-items a PATCH_M x PATCH_N patch.
 * Assumes: quads.cl comes first; all those sizes are multiples of 4; a tile of a or b holds a whole
 * number of quads for each work-item. */
#define ITEMS_M (TILE_M / PATCH_M)
#define ITEMS_N (TILE_N / PATCH_N)
#define ITEMS (ITEMS_M * ITEMS_N)
#define A_QUADS (TILE_M * TILE_K / 4 / ITEMS) /* that one work-item copies */
#define B_QUADS (TILE_N * TILE_K / 4 / ITEMS)
#define LANES (ITEMS_N < 8 ? ITEMS_N : 8) /* neighbours that sit side by side */

/* The tile of a is stored transposed, so that a patch reads both tiles a quad at a time. Its extra
 * quad spreads the transposing stores over the banks. */
typedef struct {
    float4 a[TILE_K][TILE_M / 4 + 1];
    float4 b[TILE_K][TILE_N / 4];
} Tiles;

/* One work-item's share of the next tiles, on its way from global to local memory. */
typedef struct {
    float4 a[A_QUADS];
    float4 b[B_QUADS];
} Share;

/* What a patch needs for one step of k. */
typedef struct {
    float a[PATCH_M];
    float b[PATCH_N];
} Operands;

/* Where the work-item's `index`th quad lies in a tile `width` floats wide, as (column, row). */
INLINE uint2 place_in_tile(uint index, uint width)
{
    const uint id = get_local_id(0);
    return (uint2)(id % (width / 4) * 4, id / (width / 4) + index * (ITEMS / (width / 4)));
}

/* The same for a, as (step, row). Without 16-byte loads, a quad of a is four rows at one step of k,
 * so that neighbouring work-items still touch neighbouring floats. */
INLINE uint2 place_in_a(uint index)
{
    const uint id = get_local_id(0);
    return VECTOR == 4
               ? place_in_tile(index, TILE_K)
               : (uint2)((id + index * ITEMS) % TILE_K, (id / TILE_K + index * ITEMS / TILE_K) * 4);
}

/* Past the edge of a, its last row is read again. */
INLINE float4 load_from_a(__global const float *a, uint m, uint k, uint row, uint step, uint start)
{
    const ulong4 rows =
        convert_ulong4(min(row + (uint4)(0, 1, 2, 3), (uint4)(m - 1))) * k + step + start;
    return VECTOR == 4 ? load_whole_quad(a + rows.x, 1)
                       : (float4)(a[rows.x], a[rows.y], a[rows.z], a[rows.w]);
}

INLINE void fetch_share(Share *share, uint m, uint n, uint k, __global const float *a,
                        __global const float *b, uint2 corner, uint start)
{
    /* Only the end of k needs zeros. Past the other edges any values will do, since their results
     * are dropped, so long as they lie inside the matrix: a quad of b may run on into later rows.
     */
    const uint spread = quad_spread(TILE_N);
    if (start + TILE_K + (VECTOR == 4 ? 0 : (3 * spread + n - 1) / n) <= k) {
#pragma unroll
        for (int i = 0; i < A_QUADS; i++) {
            const uint2 at = place_in_a(i);
            share->a[i] = load_from_a(a, m, k, corner.y + at.y, at.x, start);
        }
#pragma unroll
        for (int i = 0; i < B_QUADS; i++) {
            const uint2 at = place_in_tile(i, TILE_N);
            const uint col = min(corner.x + quad_column(at.x / 4), n - VECTOR);
            share->b[i] = load_whole_quad(b + (size_t)(start + at.y) * n + col, spread);
        }
        return;
    }
#pragma unroll
    for (int i = 0; i < A_QUADS; i++) {
        const uint2 at = place_in_a(i);
        share->a[i] = start + at.x < k ? load_from_a(a, m, k, corner.y + at.y, at.x, start) : 0.0f;
    }
#pragma unroll
    for (int i = 0; i < B_QUADS; i++) {
        const uint2 at = place_in_tile(i, TILE_N);
        share->b[i] = load_quad(b, k, n, start + at.y, corner.x + quad_column(at.x / 4), spread);
    }
}

INLINE void store_share(const Share *share, __local Tiles *tiles)
{
#pragma unroll
    for (int i = 0; i < A_QUADS; i++) {
        const uint2 at = place_in_a(i);
        if (VECTOR == 1) {
            tiles->a[at.x][at.y / 4] = share->a[i];
            continue;
        }
        ((__local float *)tiles->a[at.x + 0])[at.y] = share->a[i].x;
        ((__local float *)tiles->a[at.x + 1])[at.y] = share->a[i].y;
        ((__local float *)tiles->a[at.x + 2])[at.y] = share->a[i].z;
        ((__local float *)tiles->a[at.x + 3])[at.y] = share->a[i].w;
    }
#pragma unroll
    for (int i = 0; i < B_QUADS; i++) {
        const uint2 at = place_in_tile(i, TILE_N);
        tiles->b[at.y][at.x / 4] = share->b[i];
    }
}

/* A patch is made of 4 x 4 squares spread across the tile, so that neighbours read neighbouring
 * quads. `item` is the position of its first square. */
INLINE Operands read_operands(__local const Tiles *tiles, int step, uint2 item)
{
    Operands operands;
#pragma unroll
    for (int y = 0; y < PATCH_M / 4; y++)
        vstore4(tiles->a[step][item.y + y * ITEMS_M], y, operands.a);
#pragma unroll
    for (int x = 0; x < PATCH_N / 4; x++)
        vstore4(tiles->b[step][item.x + x * ITEMS_N], x, operands.b);
    return operands;
}

/* Odd rows run backwards, so that every multiply-add shares an operand with the one before it. That
 * saves a read from the registers, whose banks can conflict as those of local memory do. */
INLINE void accumulate(float sums[PATCH_M][PATCH_N], Operands operands)
{
#pragma unroll
    for (int y = 0; y < PATCH_M; y++) {
#pragma unroll
        for (int i = 0; i < PATCH_N; i++) {
            const int x = y % 2 ? PATCH_N - 1 - i : i;
            sums[y][x] += operands.a[y] * operands.b[x];
        }
    }
}

INLINE void store_patch(float sums[PATCH_M][PATCH_N], __global float *c, uint m, uint n,
                        uint2 corner, uint2 item)
{
#pragma unroll
    for (int y = 0; y < PATCH_M; y++) {
        const uint row = corner.y + 4 * (item.y + y / 4 * ITEMS_M) + y % 4;
#pragma unroll
        for (int x = 0; x < PATCH_N / 4; x++)
            store_quad(vload4(x, sums[y]), c, m, n, row,
                       corner.x + quad_column(item.x + x * ITEMS_N), quad_spread(TILE_N));
    }
}

/* Dimension 0 counts tiles, and dimension 1 slices of k, each with its own copy of c for add_slices
 * to sum. Unless `spans` is NULL, it narrows each group's (first, end) steps of k, and a group
 * whose end is 0 leaves its tile as it is. */
__kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void
multiply(uint m, uint n, uint k, __global const float *restrict a, __global const float *restrict b,
         __global float *restrict c, uint slice_k, __global const uint2 *spans)
{
    __local Tiles tiles[BUFFERS];
    const uint2 corner = tile_corner(m, n);
    const uint id = get_local_id(0);
    const uint2 item = (uint2)(id % LANES + id / (LANES * ITEMS_M) * LANES, id / LANES % ITEMS_M);
    const uint2 span = spans ? spans[group_index()] : slice_span(k, slice_k);
    const uint first = span.x, end = span.y;
    /* A return would be plainer, but PoCL 3.1 miscompiles one that comes before these barriers. */
    if (spans && end == 0)
        m = k = 0;

    Share share;
    fetch_share(&share, m, n, k, a, b, corner, first);
    store_share(&share, &tiles[0]);
    /* The next line reads what other work-items stored. */
    barrier(CLK_LOCAL_MEM_FENCE);
    Operands operands = read_operands(&tiles[0], 0, item);

    /* Every load starts well before its value is needed: from global memory a whole tile ahead,
     * and from local memory one step ahead. */
    float sums[PATCH_M][PATCH_N] = {{0.0f}};
    uint current = 0;
    for (uint start = first; start < end; start += TILE_K) {
        fetch_share(&share, m, n, k, a, b, corner, start + TILE_K);
#pragma unroll
        for (int step = 1; step < TILE_K; step++) {
            const Operands next = read_operands(&tiles[current], step, item);
            accumulate(sums, operands);
            operands = next;
        }
        /* With a second buffer, nobody can still be reading the one that is filled next. */
        if (BUFFERS == 1)
            barrier(CLK_LOCAL_MEM_FENCE);
        current = (current + 1) % BUFFERS;
        store_share(&share, &tiles[current]);
        /* As above, the next line reads what other work-items stored. */
        barrier(CLK_LOCAL_MEM_FENCE);
        const Operands next = read_operands(&tiles[current], 0, item);
        accumulate(sums, operands);
        operands = next;
    }
    store_patch(sums, c + get_group_id(1) * m * n, m, n, corner, item);
}
