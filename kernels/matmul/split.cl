/* The tensor path's first pass: rewrites a and b as the halves that tensor cores multiply.
 *
 * A line is a row of a or a column of b. Each line is scaled by a power of two that brings its
 * largest value into [2^14, 2^15), just inside the range of a half. Each float then becomes two
 * halves, high + low / LOW_SCALE, which keep 23 of its 24 bits unless it is faint: so far below the
 * largest that `low` underflows. Faint values are counted, for doubts.cl to judge their cost.
 *
 * Assumes: quads.cl comes first; SPLIT_ITEMS is a multiple of 32. */
#define STRIP 16          /* lines in a block, and steps of k in it */
#define BLOCK 64          /* uint4s in a block: 32 of high halves, then 32 of low ones */
#define LOW_SCALE 0x1p11f /* gives `low` the range that `high` has */
#define FAINT 0x1p-13f

/* What holds for a set of lines. */
typedef struct {
    uint first, end; /* outside these steps of k they are zero; `first` is a multiple of STRIP */
    uint has_faint;
    uint has_special; /* an infinity or a NaN */
} Summary;

typedef struct __attribute__((aligned(16))) {
    int exponent[STRIP]; /* each line was multiplied by 2^exponent */
    int nonzero[STRIP];  /* how many of its values are not zero */
    int faint[STRIP];    /* how many of those are faint */
    Summary summary;
} Strip;

/* A strip of b takes its columns in the order of the quads of c. */
INLINE uint column_in_strip(uint line)
{
    return quad_column(line / 4) + line % 4 * quad_spread(STRIP);
}

/* Steps `step` .. `step` + 3 of lines `pair` and `pair` + 1 of the strip that starts at `first`, in
 * .lo and .hi. */
INLINE float8 load_line_pair(__global const float *matrix, bool is_a, uint lines, uint k,
                             uint first, uint pair, uint step)
{
    /* VECTOR speaks for n alone here, so that an odd k does not slow the stores to c. */
    if (is_a && k % VECTOR)
        return (float8)(gather_quad(matrix, lines, k, first + pair, step, 1),
                        gather_quad(matrix, lines, k, first + pair + 1, step, 1));
    if (is_a)
        return (float8)(load_quad(matrix, lines, k, first + pair, step, 1),
                        load_quad(matrix, lines, k, first + pair + 1, step, 1));
    float values[8];
#pragma unroll
    for (int i = 0; i < 8; i++) {
        const uint row = step + i % 4,
                   col = first + column_in_strip(pair) + i / 4 * quad_spread(STRIP);
        values[i] = row < k && col < lines ? matrix[(size_t)row * lines + col] : 0.0f;
    }
    return (float8)(values[0], values[1], values[2], values[3], values[4], values[5], values[6],
                    values[7]);
}

/* Magnitudes compare as their bits do. */
INLINE uint largest_bits(float4 values)
{
    const uint4 bits = as_uint4(fabs(values));
    return max(max(bits.x, bits.y), max(bits.z, bits.w));
}

/* The halves of a line with an infinity or a NaN are never used. */
INLINE int exponent_for(float largest)
{
    return largest > 0.0f && isfinite(largest) ? 14 - ilogb(largest) : 0;
}

/* ldexp(values, exponents), which NVIDIA's compiler makes 50 instructions a value. It takes two
 * factors because one float may not hold the power. Past the clamp, any of our values gives 0. */
INLINE float4 scale(float4 values, int4 exponents)
{
    exponents = max(exponents, (int4)(-252));
    const int4 first = exponents >> 1;
    return values * as_float4((127 + first) << 23) * as_float4((127 + exponents - first) << 23);
}

/* Counts each line's share of a comparison, in which true is -1. */
INLINE int2 count_true(int8 flags)
{
    return -(flags.s04 + flags.s15 + flags.s26 + flags.s37);
}

/* Stores a lane's eight values in the order in which the tensor core wants its registers. */
INLINE void store_halves(float8 values, bool is_a, __global uint4 *to)
{
    values = is_a ? values.s01452367 : values;
    uint4 high, low;
    vstorea_half8_rte(values, 0, (half *)&high);
    const float8 rest = values - vloada_half8(0, (const half *)&high);
    vstorea_half8_rte(rest * LOW_SCALE, 0, (half *)&low);
    to[0] = high;
    to[BLOCK / 2] = low;
}

/* Dimension 0 counts strips of lines: first `a_strips` of a, then those of b. Dimension 1 counts
 * slices of k, each with its own scales. `blocks` is indexed [step of k / STRIP][strip], and
 * `strips` [slice][strip]. Beyond the matrices lie zeros. */
__kernel __attribute__((reqd_work_group_size(SPLIT_ITEMS, 1, 1))) void
split(uint m, uint n, uint k, __global const float *restrict a, __global const float *restrict b,
      uint slice_k, uint a_strips, __global uint4 *restrict blocks, __global Strip *restrict strips)
{
    __local uint largest[STRIP];
    __local int nonzero[STRIP], faint[STRIP];
    __local Summary summary;

    const uint id = get_local_id(0), strip = get_group_id(0);
    const bool is_a = strip < a_strips;
    __global const float *matrix = is_a ? a : b;
    const uint count = is_a ? m : n;
    /* Each warp takes one block at a time, and each lane four steps of two of its lines. */
    const uint lane = id % 32, pair = lane / 4 * 2;
    const uint first_line = (is_a ? strip : strip - a_strips) * STRIP;
    const uint2 span = slice_span(k, slice_k);
    const uint first = span.x + id / 32 * STRIP, stride = SPLIT_ITEMS / 32 * STRIP,
               offset = lane % 4 * 4;
    const uint rounds = (span.y + stride - 1 - first) / stride;

    if (id < STRIP)
        largest[id] = nonzero[id] = faint[id] = 0;
    if (id == 0)
        summary = (Summary){.first = UINT_MAX};
    barrier(CLK_LOCAL_MEM_FENCE);

    uint2 bits = 0;
    uint earliest = UINT_MAX, end = 0;
#pragma unroll 4
    for (uint start = first; start < span.y; start += stride) {
        const float8 values =
            load_line_pair(matrix, is_a, count, k, first_line, pair, start + offset);
        const uint2 here = (uint2)(largest_bits(values.lo), largest_bits(values.hi));
        bits = max(bits, here);
        earliest = any(here != 0) ? min(earliest, start) : earliest;
        end = any(here != 0) ? start + STRIP : end;
    }
    atomic_max(&largest[pair], bits.x);
    atomic_max(&largest[pair + 1], bits.y);
    atomic_min(&summary.first, earliest);
    atomic_max(&summary.end, min(end, k));
    if (max(bits.x, bits.y) >= as_uint(INFINITY))
        atomic_or(&summary.has_special, 1);
    /* Every warp has a say in every line's scale. */
    barrier(CLK_LOCAL_MEM_FENCE);

    const int2 exponents =
        (int2)(exponent_for(as_float(largest[pair])), exponent_for(as_float(largest[pair + 1])));
    int2 nonzero_here = 0, faint_here = 0;
    /* Backwards, because what was read last is the likeliest to be in the cache still. */
#pragma unroll 2
    for (uint round = rounds; round > 0; round--) {
        const uint start = first + (round - 1) * stride;
        const float8 values =
            load_line_pair(matrix, is_a, count, k, first_line, pair, start + offset);
        const float8 scaled =
            (float8)(scale(values.lo, exponents.x), scale(values.hi, exponents.y));
        nonzero_here += count_true(values != 0.0f);
        faint_here += count_true(values != 0.0f && fabs(scaled) < FAINT);
        store_halves(scaled, is_a,
                     blocks + (start / STRIP * get_num_groups(0) + strip) * BLOCK + lane);
    }
    atomic_add(&nonzero[pair], nonzero_here.x);
    atomic_add(&nonzero[pair + 1], nonzero_here.y);
    if (faint_here.x | faint_here.y) {
        atomic_add(&faint[pair], faint_here.x);
        atomic_add(&faint[pair + 1], faint_here.y);
        atomic_or(&summary.has_faint, 1);
    }
    /* The counts are complete only when every warp has added its own. */
    barrier(CLK_LOCAL_MEM_FENCE);

    if (id < STRIP) {
        strips[group_index()].exponent[id] = exponent_for(as_float(largest[id]));
        strips[group_index()].nonzero[id] = nonzero[id];
        strips[group_index()].faint[id] = faint[id];
    }
    if (id == 0)
        strips[group_index()].summary = summary;
}
