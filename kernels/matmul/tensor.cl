/* c = a * b on NVIDIA's tensor cores, from the halves that split.cl made, within the error bound of
 * plain floats. A group computes a TILE_M x TILE_N tile of c, and each of its warps a
 * PATCH_M x PATCH_N patch. docs/matmul.md derives the bound.
 * Assumes: quads.cl, ptx.cl, split.cl and doubts.cl come first; those sizes are multiples of STRIP.
 */
#define WARPS_N (TILE_N / PATCH_N)
#define ITEMS (TILE_M / PATCH_M * WARPS_N * 32)
#define BLOCKS_M (PATCH_M / STRIP)
#define BLOCKS_N (PATCH_N / STRIP)

typedef struct {
    uint4 a[TILE_M / STRIP * BLOCK];
    uint4 b[TILE_N / STRIP * BLOCK];
} Tiles;

/* What a warp needs for one step. */
typedef struct {
    Fragment a_high[BLOCKS_M], a_low[BLOCKS_M], b_high[BLOCKS_N], b_low[BLOCKS_N];
} Operands;

/* Starts one batch of copies. */
INLINE void start_fetch(__local Tiles *tiles, __global const uint4 *a, __global const uint4 *b)
{
    const size_t id = get_local_id(0);
#pragma unroll
    for (int i = 0; i < TILE_M / STRIP * BLOCK; i += ITEMS)
        start_copy(tiles->a + id + i, a + id + i);
#pragma unroll
    for (int i = 0; i < TILE_N / STRIP * BLOCK; i += ITEMS)
        start_copy(tiles->b + id + i, b + id + i);
    end_batch();
}

INLINE Operands read_operands(__local const Tiles *tiles, uint2 patch, uint lane)
{
    __local const uint4 *a = tiles->a + patch.y / STRIP * BLOCK;
    __local const uint4 *b = tiles->b + patch.x / STRIP * BLOCK;
    Operands operands;
#pragma unroll
    for (int y = 0; y < BLOCKS_M; y++) {
        operands.a_high[y] = read_fragment(a + y * BLOCK, lane);
        operands.a_low[y] = read_fragment(a + y * BLOCK + BLOCK / 2, lane);
    }
#pragma unroll
    for (int x = 0; x < BLOCKS_N; x++) {
        operands.b_high[x] = read_fragment(b + x * BLOCK, lane);
        operands.b_low[x] = read_fragment(b + x * BLOCK + BLOCK / 2, lane);
    }
    return operands;
}

/* a_high times both halves of b. A tensor core rounds towards zero, so a long sum kept in it
 * drifts. That hardly matters in `small`, which counts for LOW_SCALE times less. The large products
 * get a fresh sum each time, and an ordinary addition does the rest. */
INLINE void add_high_products(float8 sums[BLOCKS_M][BLOCKS_N], float8 small[BLOCKS_M][BLOCKS_N],
                              const Operands *in)
{
#pragma unroll
    for (int y = 0; y < BLOCKS_M; y++) {
#pragma unroll
        for (int x = 0; x < BLOCKS_N; x++) {
            sums[y][x] += mma(in->a_high[y], in->b_high[x], 0.0f);
            small[y][x] = mma(in->a_high[y], in->b_low[x], small[y][x]);
        }
    }
}

/* a_low times b_high. Its product with b_low is too small to matter. */
INLINE void add_low_products(float8 small[BLOCKS_M][BLOCKS_N], const Operands *in)
{
#pragma unroll
    for (int y = 0; y < BLOCKS_M; y++)
#pragma unroll
        for (int x = 0; x < BLOCKS_N; x++)
            small[y][x] = mma(in->a_low[y], in->b_high[x], small[y][x]);
}

/* Adds steps `first` .. `end` - 1 to a patch, where a step is one block deep. `a` and `b` are the
 * tile's blocks for step 0. The whole group calls it, and may reuse `tiles` after a barrier. */
INLINE void multiply_halves(float8 sums[BLOCKS_M][BLOCKS_N], __local Tiles *tiles,
                            __global const uint4 *a, __global const uint4 *b, uint all_strips,
                            uint first, uint end, uint2 patch)
{
    /* Fetching the last step again is quicker than a branch around the copies. */
    const uint lane = get_local_id(0) % 32;
    const size_t stride = (size_t)all_strips * BLOCK;
    size_t ahead = first * stride;
    for (uint i = 0; i < BUFFERS; i++) {
        start_fetch(&tiles[i], a + ahead, b + ahead);
        ahead += first + i + 1 < end ? stride : 0;
    }
    wait_for_next_batch();
    /* The next line reads what other work-items copied. */
    barrier(CLK_LOCAL_MEM_FENCE);
    Operands now = read_operands(&tiles[0], patch, lane);

    float8 small[BLOCKS_M][BLOCKS_N] = {{0.0f}};
    uint current = 0;
#pragma unroll 1
    for (uint step = first; step < end; step++) {
        add_high_products(sums, small, &now);
        wait_for_next_batch();
        /* Now everyone's copies for the next step have landed, and everyone has read this one's. */
        barrier(CLK_LOCAL_MEM_FENCE);
        const uint spare = current;
        current = current + 1 == BUFFERS ? 0 : current + 1;
        const Operands next = read_operands(&tiles[current], patch, lane);
        start_fetch(&tiles[spare], a + ahead, b + ahead);
        ahead += step + BUFFERS + 1 < end ? stride : 0;
        /* The tensor cores work on this while those reads are under way. */
        add_low_products(small, &now);
        now = next;
    }
    wait_for_all_batches();

#pragma unroll
    for (int y = 0; y < BLOCKS_M; y++)
#pragma unroll
        for (int x = 0; x < BLOCKS_N; x++)
            sums[y][x] += small[y][x] * (1 / LOW_SCALE);
}

/* Undoes the scaling of a patch and stores it. `corner` is its first (column, row) in c, and `down`
 * and `across` are the first of its strips. Returns whether any result overflowed. */
INLINE bool store_patch(float8 sums[BLOCKS_M][BLOCKS_N], __global const Strip *down,
                        __global const Strip *across, __global float *c, uint m, uint n,
                        uint2 corner)
{
    const uint lane = get_local_id(0) % 32, quad = lane % 4;
    float4 largest = 0.0f;
#pragma unroll
    for (int i = 0; i < 2 * BLOCKS_M; i++) {
        const uint y = i / 2, line = lane / 4 * 2 + i % 2;
#pragma unroll
        for (int x = 0; x < BLOCKS_N; x++) {
            const int4 exponents = ((__global const int4 *)across[x].exponent)[quad];
            const float4 results =
                scale(i % 2 ? sums[y][x].hi : sums[y][x].lo, -(exponents + down[y].exponent[line]));
            store_quad(results, c, m, n, corner.y + y * STRIP + line,
                       corner.x + x * STRIP + quad_column(quad), quad_spread(STRIP));
            largest = fmax(largest, fabs(results));
        }
    }
    return any(isinf(largest));
}

/* Lists the results of a patch that are in doubt. The strips are `length` long. Lines beyond the
 * matrices are all zeros, so their results are never listed. */
INLINE void list_doubts(float8 sums[BLOCKS_M][BLOCKS_N], __global const Strip *down,
                        __global const Strip *across, uint length, uint2 corner,
                        __local Doubts *doubts)
{
    const uint lane = get_local_id(0) % 32, quad = lane % 4;
#pragma unroll
    for (int i = 0; i < 2 * BLOCKS_M; i++) {
        const uint y = i / 2, line = lane / 4 * 2 + i % 2;
        uint doubted = 0; /* four bits for each block */
#pragma unroll
        for (int x = 0; x < BLOCKS_N; x++) {
            const int4 bits =
                (int4)(1, 2, 4, 8) & is_in_doubt(i % 2 ? sums[y][x].hi : sums[y][x].lo, down + y,
                                                 line, across + x, quad, length);
            doubted |= (uint)(bits.x | bits.y | bits.z | bits.w) << 4 * x;
        }
        while (doubted) {
            const uint bit = 31 - clz(doubted);
            add_doubt(doubts, corner.y + y * STRIP + line,
                      corner.x + bit / 4 * STRIP + column_in_strip(4 * quad + bit % 4));
            doubted ^= 1u << bit;
        }
    }
}

/* Dimension 0 counts tiles, and dimension 1 slices of k, as in gpu.cl. Sets `spans` to the (first,
 * end) steps of k from which gpu.cl must compute the tile again, or to zeros. */
__kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void
multiply(uint m, uint n, uint k, __global const float *restrict a, __global const float *restrict b,
         __global float *restrict c, uint slice_k, uint a_strips, uint all_strips,
         __global const uint4 *restrict blocks, __global const Strip *restrict strips,
         __global uint2 *restrict spans)
{
    /* Without the alignment, start_copy runs at half speed. */
    __local union {
        Tiles tiles[BUFFERS];
        Doubts doubts;
    } shared __attribute__((aligned(128)));

    const uint2 corner = tile_corner(m, n);
    const uint id = get_local_id(0), warp = id / 32;
    const uint2 patch = (uint2)(warp % WARPS_N * PATCH_N, warp / WARPS_N * PATCH_M);
    const uint down = corner.y / STRIP, across = a_strips + corner.x / STRIP;
    const uint2 slice = slice_span(k, slice_k);
    strips += get_group_id(1) * all_strips;
    c += get_group_id(1) * m * n;
    const Summary tile = summarize_tile(strips + down, strips + across);

    float8 sums[BLOCKS_M][BLOCKS_N] = {{0.0f}};
    multiply_halves(sums, shared.tiles, blocks + down * (size_t)BLOCK,
                    blocks + across * (size_t)BLOCK, all_strips, tile.first / STRIP,
                    (tile.end + STRIP - 1) / STRIP, patch);

    /* The list takes the place of the tiles, and must be empty before anyone adds to it. */
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id == 0)
        shared.doubts.count = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    __global const Strip *rows = strips + down + patch.y / STRIP,
                         *columns = strips + across + patch.x / STRIP;
    /* An error within the bound can still carry a result past the largest float. */
    if (store_patch(sums, rows, columns, c, m, n, corner + patch))
        doubt_whole_tile(&shared.doubts);
    if (tile.has_faint || drift_may_matter(slice.y - slice.x))
        list_doubts(sums, rows, columns, slice.y - slice.x, corner + patch, &shared.doubts);
    /* Any work-item may overwrite a result that another one listed and stored. */
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    const uint count = shared.doubts.count;
    if (id == 0)
        spans[group_index()] = tile.has_special     ? slice
                               : count > MAX_DOUBTS ? (uint2)(tile.first, tile.end)
                                                    : (uint2)(0, 0);
    recompute(&shared.doubts, count > MAX_DOUBTS ? 0 : count, n, k, a, b, c, tile.first, tile.end);
}
