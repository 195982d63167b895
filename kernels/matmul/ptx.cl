/* The instructions that OpenCL C cannot name, as inline PTX for NVIDIA's compiler.
 * Assumes: compute capability 8.0 or later; quads.cl comes first. */

/* A warp holds a 16 x 16 block of halves between its 32 lanes. This is one lane's eight. */
typedef uint4 Fragment;

INLINE Fragment read_fragment(__local const uint4 *block, uint lane)
{
    return block[lane];
}

/* A warp's 16 x 8 x 16 multiply-add on a tensor core. */
INLINE float4 mma_16x8(uint4 a, uint2 b, float4 c)
{
    float d0, d1, d2, d3;
    __asm__("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
            "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%10, %11, %12, %13};"
            : "=f"(d0), "=f"(d1), "=f"(d2), "=f"(d3)
            : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y), "f"(c.x), "f"(c.y),
              "f"(c.z), "f"(c.w));
    return (float4)(d0, d1, d2, d3);
}

/* Returns a * b + c for 16 x 16 blocks. All 32 lanes call it together. Lane 4 * g + t holds columns
 * 4t .. 4t + 3 of the result: those of row 2g in .lo, and those of row 2g + 1 in .hi. */
INLINE float8 mma(Fragment a, Fragment b, float8 c)
{
    float8 d;
    d.even = mma_16x8(a, b.xy, c.even);
    d.odd = mma_16x8(a, b.zw, c.odd);
    return d;
}

/* Starts a copy that bypasses the registers. */
INLINE void start_copy(__local uint4 *to, __global const uint4 *from)
{
    __asm__ volatile("cp.async.cg.shared.global [%0], [%1], 16;"
                     :
                     : "r"((uint)(size_t)to), "l"((ulong)from)
                     : "memory");
}

/* Makes one batch of the copies that this work-item has started since the last batch. */
INLINE void end_batch(void)
{
    __asm__ volatile("cp.async.commit_group;" : : : "memory");
}

/* Waits for all of this work-item's batches but the latest BUFFERS - 2. */
INLINE void wait_for_next_batch(void)
{
    __asm__ volatile("cp.async.wait_group %0;" : : "n"(BUFFERS - 2) : "memory");
}

INLINE void wait_for_all_batches(void)
{
    __asm__ volatile("cp.async.wait_all;" : : : "memory");
}
