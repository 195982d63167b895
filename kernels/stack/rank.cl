/* Exact medians and sigma clipping, without sorting.
 *
 * A tile holds, for each of `columns` vectors of the picture, that vector of every frame, side by
 * side. The k-th smallest value is found a bit at a time, from the top: one pass counts the samples
 * below a trial value, and the count decides the bit. The host may share the passes among several
 * launches, so that none is long.
 *
 * Assumes: dimension 0 counts the tile's columns; `first` is the first one's place in the picture;
 * `missing` says how many frames do not cover each sample, and hold ABSENT there. */

/* Copies `count` frames of each column of `piece` into a tile of `frames` frames, from frame
 * `first_frame` on. The piece's columns and frames are `strides` vectors apart. */
__kernel void gather(__global const void *piece, int piece_type, int first, int2 strides, int count,
                     int columns, __global void *tile, int tile_type, int frames, int first_frame)
{
    const int column = get_global_id(0);
    if (column >= columns)
        return;
    for (int i = 0; i < count; i++) {
        const int from = (first + column) * strides.x + i * strides.y;
        read_ahead(piece, piece_type, from * LANES);
        const ushort16 value = piece_type == SAMPLE_U8
                                   ? convert_ushort16(((__global const uchar16 *)piece)[from])
                                   : ((__global const ushort16 *)piece)[from];
        store_whole(tile, tile_type, column * frames + first_frame + i, value);
    }
}

/* Narrow counters and sums are quickest, and hold this many frames. */
enum { BLOCK_FRAMES = 32767 };

/* Counts the samples from `low` to `high`, ABSENT ones included. */
INLINE int16 count_between(__global const ushort16 *samples, int frames, ushort16 low,
                           ushort16 high)
{
    const ushort16 width = high - low;
    int16 total = 0;
    for (int start = 0; start < frames; start += BLOCK_FRAMES) {
        const int end = min(start + BLOCK_FRAMES, frames);
        short16 count = 0;
#pragma unroll 4
        for (int i = start; i < end; i++)
            count -= samples[i] - low <= width; /* true is -1; samples below `low` wrap round */
        total += convert_int16(count);
    }
    return total;
}

/* How many of the samples up to `high` only stand in for a frame. */
INLINE int16 absent_up_to(ushort16 high, int frames, int16 count)
{
    return convert_int16(high == (ushort)ABSENT) & (frames - count);
}

/* Decides the bits of the lower middle sample from `top_bit` down to `end_bit`; the bits above are
 * in `lows` already, which starts at zero. */
__kernel void find_low(__global const ushort16 *tile, int frames, int columns, int first,
                       __global const int16 *missing, int top_bit, int end_bit,
                       __global ushort16 *lows)
{
    const int column = get_global_id(0);
    if (column >= columns)
        return;
    const int16 rank = (frames - missing[first + column] - 1) >> 1;
    ushort16 low = lows[first + column];
    for (int bit = top_bit; bit >= end_bit; bit--) {
        const ushort16 trial = low | (ushort)(1 << bit);
        const int16 below = count_between(tile + column * frames, frames, 0, trial - (ushort)1);
        low = convert_short16(below <= rank) ? trial : low;
    }
    lows[first + column] = low;
}

/* Finds the upper middle sample, which differs from the lower only for some even counts, and writes
 * their mean to `medians`. */
__kernel void find_high(__global const ushort16 *tile, int frames, int columns, int first,
                        __global const int16 *missing, __global const ushort16 *lows,
                        __global float16 *medians)
{
    const int column = get_global_id(0);
    if (column >= columns)
        return;
    __global const ushort16 *samples = tile + column * frames;
    const ushort16 low = lows[first + column], above = low + (ushort)1;
    ushort16 gap = 0xffff;
    for (int i = 0; i < frames; i++) {
        const ushort16 distance = samples[i] - above; /* huge for those up to `low` */
        gap = distance < gap ? distance : gap;
    }
    const int16 is_shared =
        count_between(samples, frames, 0, low) > (frames - missing[first + column]) >> 1;
    const ushort16 high = convert_short16(is_shared) ? low : above + gap;
    medians[first + column] = 0.5f * (convert_float16(low) + convert_float16(high));
}

/* The samples no further than `radius` from `median` are those from *low to *high. */
INLINE void within(float16 median, float16 radius, ushort16 *low, ushort16 *high)
{
    const float16 top = 0xffff;
    *low = convert_ushort16(0xffff - convert_int16(smaller(larger(top - median + radius, 0), top)));
    *high = convert_ushort16(convert_int16(smaller(median + radius, top)));
}

/* A median that lies between two whole numbers is half a step from every sample. */
INLINE float16 half_step(float16 median)
{
    return median - convert_float16(convert_int16(median));
}

/* Whether the samples nearer than `spread` to the median are no more than half of them. */
INLINE int16 spreads_as_far(__global const ushort16 *samples, int frames, int16 count,
                            float16 median, ushort16 spread)
{
    ushort16 low, high;
    within(median, convert_float16(spread) - 1 + half_step(median), &low, &high);
    return count_between(samples, frames, low, high) - absent_up_to(high, frames, count) <= count >>
           1;
}

/* As find_low, for the median distance from the median: the least radius, less its half step, that
 * holds more than half of the samples. */
__kernel void find_spread(__global const ushort16 *tile, int frames, int columns, int first,
                          __global const int16 *missing, int top_bit, int end_bit,
                          __global ushort16 *spreads, __global const float16 *medians)
{
    const int column = get_global_id(0);
    if (column >= columns)
        return;
    const int16 count = frames - missing[first + column];
    const float16 median = medians[first + column];
    __global const ushort16 *samples = tile + column * frames;
    ushort16 spread = spreads[first + column];
    /* Noise seldom spans a sixteenth of the range, so one pass usually settles four bits. */
    if (top_bit - end_bit > 3 &&
        !any(spreads_as_far(samples, frames, count, median, spread | (ushort)(1 << (top_bit - 3)))))
        top_bit -= 4;
    for (int bit = top_bit; bit >= end_bit; bit--) {
        const ushort16 trial = spread | (ushort)(1 << bit);
        spread =
            convert_short16(spreads_as_far(samples, frames, count, median, trial)) ? trial : spread;
    }
    spreads[first + column] = spread;
}

/* Replaces each median by the mean of the samples within `reach` * (spread + `slack`) of it. */
__kernel void clipped_mean(__global const ushort16 *tile, int frames, int columns, int first,
                           __global const int16 *missing, __global const ushort16 *spreads,
                           float reach, float slack, __global float16 *medians)
{
    const int column = get_global_id(0);
    if (column >= columns)
        return;
    __global const ushort16 *samples = tile + column * frames;
    const float16 median = medians[first + column], half_off = half_step(median);
    const float16 limit = reach * (convert_float16(spreads[first + column]) + half_off + slack);
    ushort16 low, high;
    within(median, convert_float16(convert_int16(limit - half_off)) + half_off, &low, &high);

    /* Sums are of distances from `low`, and exact. */
    const ushort16 width = high - low;
    const int16 absent = absent_up_to(high, frames, frames - missing[first + column]);
    int16 kept = -absent;
    long16 total = -convert_long16(absent) * convert_long16(width);
    for (int start = 0; start < frames; start += BLOCK_FRAMES) {
        const int end = min(start + BLOCK_FRAMES, frames);
        int16 sum = 0;
        short16 count = 0;
        for (int i = start; i < end; i++) {
            const ushort16 distance = samples[i] - low;
            const short16 is_kept = distance <= width;
            sum += convert_int16(distance & as_ushort16(is_kept));
            count -= is_kept;
        }
        total += convert_long16(sum);
        kept += convert_int16(count);
    }
    medians[first + column] = convert_float16(low) + convert_float16(total) / convert_float16(kept);
}
