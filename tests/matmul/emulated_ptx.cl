/* Stands in for kernels/matmul/ptx.cl, so that the tensor path's logic runs on any device. The
 * layout of the fragments is that of mma.m16n8k16 in the PTX manual. */

/* A real lane gets what it needs from the rest of its warp. This one keeps its own copy: two rows
 * in case the block is part of a, and four columns in case it is part of b. */
typedef struct {
    float rows[2][16], columns[4][16];
} Fragment;

static __attribute__((noinline)) void unpack(__local const half *block, uint lane, Fragment *to)
{
    /* Lane 4 * g + t has four registers of two halves each. */
    for (uint step = 0; step < 16; step++) {
        const uint t = step % 8 / 2, late = step / 8, which = step % 2;
        for (uint row = 0; row < 2; row++) {
            const uint g = lane / 4, reg = 2 * late + row;
            to->rows[row][step] = vload_half(((4 * g + t) * 4 + reg) * 2 + which, block);
        }
        for (uint column = 0; column < 4; column++) {
            const uint g = lane % 4 * 2 + column / 2, reg = column % 2 * 2 + late;
            to->columns[column][step] = vload_half(((4 * g + t) * 4 + reg) * 2 + which, block);
        }
    }
}

INLINE Fragment read_fragment(__local const uint4 *block, uint lane)
{
    Fragment fragment;
    unpack((__local const half *)block, lane, &fragment);
    return fragment;
}

/* Adds as a tensor core does: each term is cut to 25 bits below the largest, and the sum to 24. In
 * finding the largest, a denormal half counts as the smallest normal one. */
static __attribute__((noinline)) float truncated_dot(const float *row, const float *column, float c)
{
    const float16 a = vload16(0, row), b = vload16(0, column), products = a * b;
    const float16 sizes =
        products != 0.0f ? fmax(fabs(a), 0x1p-14f) * fmax(fabs(b), 0x1p-14f) : (float16)(0.0f);
    const float8 eight = fmax(sizes.lo, sizes.hi);
    const float4 four = fmax(eight.lo, eight.hi);
    const float largest = fmax(fmax(fmax(four.x, four.y), fmax(four.z, four.w)), fabs(c));
    if (largest == 0.0f)
        return 0.0f;

    const float unit = as_float(as_int(largest) & as_int(INFINITY)) * 0x1p-25f;
    const int16 terms = convert_int16(products / unit);
    const int8 pairs = terms.lo + terms.hi;
    const int4 quads = pairs.lo + pairs.hi;
    return convert_float_rtz(quads.x + quads.y + quads.z + quads.w + (int)(c / unit)) * unit;
}

INLINE float8 mma(Fragment a, Fragment b, float8 c)
{
    float results[8];
    vstore8(c, 0, results);
    for (uint i = 0; i < 8; i++)
        results[i] = truncated_dot(a.rows[i / 4], b.columns[i % 4], results[i]);
    return vload8(0, results);
}

INLINE void start_copy(__local uint4 *to, __global const uint4 *from)
{
    *to = *from;
}

INLINE void end_batch(void)
{
}

INLINE void wait_for_next_batch(void)
{
}

INLINE void wait_for_all_batches(void)
{
}
