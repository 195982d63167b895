/* Finds the results of the tensor path that may be outside the error bound, and computes them again
 * in plain floats. docs/matmul.md derives the rule. A piece is the sum of one block's products, and
 * a unit is 2^-24 times the sum of the magnitudes of all a result's products.
 * Assumes: split.cl comes first. */

/* Past this many, computing the whole tile again is quicker. */
#define MAX_DOUBTS (TILE_M * TILE_N / 128)
/* The units of the bound that are always left for drift and for faint values. */
#define SPARE_UNITS 14.0f
/* The units by which each piece can make the sum of the small products drift. */
#define DRIFT (5.0f / 1024)

typedef struct {
    uint count; /* may pass MAX_DOUBTS, but then the list is cut short */
    uint rows[MAX_DOUBTS], cols[MAX_DOUBTS];
    float parts[MAX_DOUBTS][32 + 1]; /* one for each lane, and one to spread the banks */
} Doubts;

INLINE Summary summarize_strips(__global const Strip *strips, int count)
{
    Summary all = {.first = UINT_MAX};
#pragma unroll
    for (int i = 0; i < count; i++) {
        const Summary one = strips[i].summary;
        all = (Summary){min(all.first, one.first), max(all.end, one.end),
                        all.has_faint | one.has_faint, all.has_special | one.has_special};
    }
    return all;
}

/* What holds for the products of a tile. Steps of k where either side is all zeros are left out.
 * With an infinity or a NaN all steps are, since gpu.cl must compute the tile anyway. */
INLINE Summary summarize_tile(__global const Strip *down, __global const Strip *across)
{
    const Summary a = summarize_strips(down, TILE_M / STRIP);
    const Summary b = summarize_strips(across, TILE_N / STRIP);
    const Summary tile = {max(a.first, b.first), min(a.end, b.end), a.has_faint | b.has_faint,
                          a.has_special | b.has_special};
    return tile.first < tile.end && !tile.has_special ? tile
                                                      : (Summary){.has_special = tile.has_special};
}

INLINE bool drift_may_matter(uint k)
{
    return DRIFT * ((k + STRIP - 1) / STRIP) > SPARE_UNITS;
}

/* Flags those of four scaled results that cannot be trusted. They lie in line `row` of the strip
 * `down`, and in quad `quad` of the strip `across`, which are both `k` long. */
INLINE int4 is_in_doubt(float4 sums, __global const Strip *down, uint row,
                        __global const Strip *across, uint quad, uint k)
{
    const int4 nonzero = ((__global const int4 *)across->nonzero)[quad];
    const int4 faint = ((__global const int4 *)across->faint)[quad];
    const int4 row_nonzero = down->nonzero[row], row_faint = down->faint[row];
    const int pieces = (k + STRIP - 1) / STRIP;

    /* A faint value can move a scaled result by faint_cost * 2^-24, unless it meets a zero. */
    const float faint_cost = 48.0f + pieces / 32.0f;
    const int4 faint_products = min(nonzero, row_faint) + min(faint, row_nonzero);

    /* Each non-zero product adds a unit to the bound, so dense lines have many more to spare. */
    const int4 most_pieces = min(min(nonzero, row_nonzero), (int4)(pieces));
    const int4 fewest_products = nonzero + row_nonzero - (int)k;
    const float4 spare = fmax(SPARE_UNITS - DRIFT * convert_float4(most_pieces),
                              convert_float4(fewest_products / 2 - pieces));
    /* The size of a result stands in for the sum of magnitudes, which cannot be smaller. */
    return spare < 0.0f || convert_float4(faint_products) * faint_cost > spare * fabs(sums);
}

INLINE void add_doubt(__local Doubts *doubts, uint row, uint col)
{
    const uint slot = atomic_inc(&doubts->count);
    if (slot < MAX_DOUBTS) {
        doubts->rows[slot] = row;
        doubts->cols[slot] = col;
    }
}

INLINE void doubt_whole_tile(__local Doubts *doubts)
{
    atomic_add(&doubts->count, MAX_DOUBTS + 1);
}

/* Computes the first `count` results of the list from steps `first` .. `end` - 1 of k, with a warp
 * for each. The whole group calls it. */
INLINE void recompute(__local Doubts *doubts, uint count, uint n, uint k, __global const float *a,
                      __global const float *b, __global float *c, uint first, uint end)
{
    const uint id = get_local_id(0), items = get_local_size(0), lane = id % 32;
    for (uint i = id / 32; i < count; i += items / 32) {
        __global const float *row = a + (size_t)doubts->rows[i] * k, *col = b + doubts->cols[i];
        float sum = 0.0f;
#pragma unroll 16
        for (uint step = first + lane; step < end; step += 32)
            sum += row[step] * col[(size_t)step * n];
        doubts->parts[i][lane] = sum;
    }
    /* One work-item adds up what a whole warp stored. */
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = id; i < count; i += items) {
        float sum = 0.0f;
        for (int part = 0; part < 32; part++)
            sum += doubts->parts[i][part];
        c[(size_t)doubts->rows[i] * n + doubts->cols[i]] = sum;
    }
}
