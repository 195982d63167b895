/* Reading and writing samples of any type. The type is the same for all work-items of a launch, so
 * the branches cost next to nothing, and one build serves every video. */

#define INLINE static inline __attribute__((always_inline))
#define LANE_NUMBERS (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)

INLINE int row_start(Plane plane, int frame, int y)
{
    return frame * plane.frame_samples + plane.offset + y * plane.pitch;
}

INLINE float load_one(__global const void *samples, int type, int at)
{
    if (type == SAMPLE_U8)
        return ((__global const uchar *)samples)[at];
    if (type == SAMPLE_U16)
        return ((__global const ushort *)samples)[at];
    return ((__global const float *)samples)[at];
}

/* Vectors at any address. PoCL's vload16 is four small loads, which cost twice as much as this. */
#define LOOSE(vector)                        \
    typedef struct __attribute__((packed)) { \
        vector value;                        \
    } Loose_##vector
LOOSE(uchar16);
LOOSE(ushort16);

INLINE float16 load(__global const void *samples, int type, int at)
{
    __global const uchar *bytes = samples;
    if (type == SAMPLE_U8)
        return convert_float16(((__global const Loose_uchar16 *)(bytes + at))->value);
    if (type == SAMPLE_U16)
        return convert_float16(((__global const Loose_ushort16 *)(bytes + 2L * at))->value);
    return vload16(0, (__global const float *)samples + at);
}

/* A CPU foresees reads along a few rows, but not along hundreds. */
INLINE void read_ahead(__global const void *samples, int type, int at)
{
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
    __builtin_prefetch((const void *)((size_t)samples + (size_t)at * type + 128));
#endif
}

/* Copies `count` samples from `x` on; those past either end of the row repeat its edge. */
static void load_past_edge(__global const void *samples, Plane plane, int row, int x, int count,
                           float *window)
{
    for (int i = 0; i < count; i++)
        window[i] = load_one(samples, plane.type, row + min(max(x + i, 0), plane.width - 1));
}

INLINE float16 load_clamped(__global const void *samples, Plane plane, int row, int x)
{
    if (x >= 0 && x + LANES <= plane.width)
        return load(samples, plane.type, row + x);
    float window[LANES];
    load_past_edge(samples, plane, row, x, LANES, window);
    return vload16(0, window);
}

/* The TAPS vectors that a filter needs, each one sample further on. */
INLINE void load_taps(__global const void *samples, Plane plane, int row, int x, float16 *taps)
{
    if (x >= 0 && x + LANES + TAPS - 1 <= plane.width) {
#pragma unroll
        for (int tap = 0; tap < TAPS; tap++)
            taps[tap] = load(samples, plane.type, row + x + tap);
        return;
    }
    float window[LANES + TAPS - 1];
    load_past_edge(samples, plane, row, x, LANES + TAPS - 1, window);
#pragma unroll
    for (int tap = 0; tap < TAPS; tap++)
        taps[tap] = vload16(0, window + tap);
}

/* The sum of `planes` planes of one size that follow each other: the picture that is measured. */
INLINE float16 load_guide(__global const void *samples, Plane plane, int planes, int at)
{
    float16 sum = load(samples, plane.type, at);
    for (int i = 1; i < planes; i++)
        sum += load(samples, plane.type, at + i * plane.pitch * plane.height);
    return sum;
}

INLINE void store_whole(__global void *samples, int type, int vector, ushort16 value)
{
    if (type == SAMPLE_U8)
        ((__global uchar16 *)samples)[vector] = convert_uchar16(value);
    else
        ((__global ushort16 *)samples)[vector] = value;
}

/* fmax and fmin, without the care for NaN that makes them slow on a CPU. */
INLINE float16 larger(float16 a, float16 b)
{
    return a > b ? a : b;
}

INLINE float16 smaller(float16 a, float16 b)
{
    return a < b ? a : b;
}

INLINE float sum_of_lanes(float8 v)
{
    const float4 halves = v.lo + v.hi;
    return halves.x + halves.y + halves.z + halves.w;
}
