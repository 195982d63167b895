/* Moves a batch of frames into register, then adds them up or stores them.
 * Assumes: dimension 0 counts vectors along a row, and dimension 1 strips of STRIP_ROWS rows from
 * row `top` on. `index` is the number of the plane. `missing` counts, for each sample, the frames
 * that do not cover it. */

INLINE float16 filter_row(__global const void *frames, Plane plane, int row, int x,
                          const float *weights)
{
    float16 taps[TAPS], sum = 0;
    load_taps(frames, plane, row, x, taps);
#pragma unroll
    for (int tap = 0; tap < TAPS; tap++)
        sum += weights[tap] * taps[tap];
    return sum;
}

/* Fills `strip` with what one frame shows at (x, y) of the result and below. The filter is
 * separable: each row is filtered along its length once, and then serves TAPS rows of the strip. */
INLINE void shift_strip(__global const void *frames, Plane plane, int frame, const Placement *place,
                        int x, int y, float16 *strip)
{
    const int before = place->is_whole ? 0 : TAPS / 2 - 1;
    const int from_x = x + place->dx - before, from_y = y + place->dy - before;
    if (place->is_whole) {
        for (int i = 0; i < STRIP_ROWS; i++) {
            const int row = row_start(plane, frame, min(max(from_y + i, 0), plane.height - 1));
            read_ahead(frames, plane.type, row + from_x);
            strip[i] = load_clamped(frames, plane, row, from_x);
        }
        return;
    }
    float16 filtered[STRIP_ROWS + TAPS - 1];
    for (int i = 0; i < STRIP_ROWS + TAPS - 1; i++) {
        const int row = row_start(plane, frame, min(max(from_y + i, 0), plane.height - 1));
        read_ahead(frames, plane.type, row + from_x);
        filtered[i] = filter_row(frames, plane, row, from_x, place->across);
    }
    for (int i = 0; i < STRIP_ROWS; i++) {
        float16 sum = 0;
#pragma unroll
        for (int tap = 0; tap < TAPS; tap++)
            sum += place->down[tap] * filtered[i + tap];
        strip[i] = sum;
    }
}

INLINE bool is_wanted(const Packing *packing, int vector)
{
    return vector >= packing->first && vector < packing->first + packing->vectors;
}

/* Fills `strip` from one frame. With no `packing`, samples stay as they are, and are 0 where the
 * frame does not reach. */
INLINE void move_strip(__global const void *frames, Plane plane, int frame, const Placement *place,
                       int x, int y, const Packing *packing, int index, __global int16 *missing,
                       float16 *strip)
{
    Footprint from = {(float2)(x, y), (float2)(1, 0), (float2)(0, 1)};
    if (place->is_warped)
        from = footprint_of(place, x, y);
    const float4 box = footprint_box(from);
    const float4 sides = (float4)(place->left, place->top, place->right, place->bottom) - 0.5f;
    if (box.z >= sides.x && box.w >= sides.y && box.x < sides.z && box.y < sides.w) {
        if (place->is_warped)
            warp_strip(frames, plane, frame, from, strip);
        else
            shift_strip(frames, plane, frame, place, x, y, strip);
        for (int i = 0; packing && i < STRIP_ROWS; i++)
            strip[i] = smaller(larger(strip[i] * packing->gain + 0.5f, 0), packing->largest);
        if (box.x >= sides.x && box.y >= sides.y && box.z < sides.z && box.w < sides.w)
            return;
    }
    const float16 lanes = convert_float16(LANE_NUMBERS),
                  filling = packing ? packing->uncovered[index] : 0;
    for (int i = 0; i < min((int)STRIP_ROWS, plane.height - y); i++) {
        const float16 xs = from.start.x + i * from.down.x + lanes * from.across.x;
        const float16 ys = from.start.y + i * from.down.y + lanes * from.across.y;
        const int16 inside = xs >= sides.x & ys >= sides.y & xs < sides.z & ys < sides.w;
        strip[i] = inside ? strip[i] : filling;
        const int vector = (row_start(plane, 0, y + i) + x) / LANES;
        if (!packing || is_wanted(packing, vector))
            missing[vector] += 1 + inside; /* true is -1 */
    }
}

/* Adds the frames to `result`, or with `keep_largest` raises it to their maximum. */
__kernel void accumulate(__global const void *frames, Plane plane, int index, int top, int count,
                         __global const Placement *placements, int keep_largest,
                         __global int16 *missing, __global float16 *result)
{
    const int x = get_global_id(0) * LANES, y = top + get_global_id(1) * STRIP_ROWS;
    if (x >= plane.width)
        return;
    float16 totals[STRIP_ROWS], strip[STRIP_ROWS];
    for (int i = 0; i < STRIP_ROWS; i++)
        totals[i] = strip[i] = 0;

    for (int frame = 0; frame < count; frame++) {
        const Placement place = placements[index * count + frame];
        move_strip(frames, plane, frame, &place, x, y, 0, index, missing, strip);
        for (int i = 0; i < STRIP_ROWS; i++)
            totals[i] = keep_largest ? larger(totals[i], strip[i]) : totals[i] + strip[i];
    }
    for (int i = 0; i < min((int)STRIP_ROWS, plane.height - y); i++) {
        __global float16 *total = result + (row_start(plane, 0, y + i) + x) / LANES;
        *total = keep_largest ? larger(*total, totals[i]) : *total + totals[i];
    }
}

/* As accumulate, for frames that stay where they lie. Dimension 0 counts a frame's `vectors`. */
__kernel void accumulate_unmoved(__global const void *frames, int type, int vectors, int count,
                                 int keep_largest, __global float16 *result)
{
    const int vector = get_global_id(0);
    if (vector >= vectors)
        return;
    float16 total = result[vector];
    for (int at = vector * LANES; at < count * vectors * LANES; at += vectors * LANES) {
        read_ahead(frames, type, at);
        const float16 value = load(frames, type, at);
        total = keep_largest ? larger(total, value) : total + value;
    }
    result[vector] = total;
}

/* Writes the moved frames to `packed`. */
__kernel void pack(__global const void *frames, Plane plane, int index, int top, int count,
                   __global const Placement *placements, Packing packing, __global int16 *missing,
                   __global ushort16 *packed)
{
    const int x = get_global_id(0) * LANES, y = top + get_global_id(1) * STRIP_ROWS;
    if (x >= plane.width)
        return;
    for (int frame = 0; frame < count; frame++) {
        const Placement place = placements[index * count + frame];
        float16 strip[STRIP_ROWS];
        move_strip(frames, plane, frame, &place, x, y, &packing, index, missing, strip);
        for (int i = 0; i < min((int)STRIP_ROWS, plane.height - y); i++) {
            const int vector = (row_start(plane, 0, y + i) + x) / LANES;
            if (is_wanted(&packing, vector))
                packed[packing.start + (vector - packing.first) * packing.vector_stride +
                       frame * packing.frame_stride] = convert_ushort16(convert_int16(strip[i]));
        }
    }
}
