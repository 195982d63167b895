/* What the host needs to know of each frame, to align it and to judge its sharpness. All of these
 * look at the guide: the sum of `planes` planes that starts at `plane`. */

INLINE float16 load_less_pattern(__global const void *frames, Plane plane, int planes, int frame,
                                 __global const float *pattern, int x, int y)
{
    y = min(max(y, 0), plane.height - 1);
    Plane floats = plane;
    floats.type = SAMPLE_FLOAT;
    float16 sum = pattern ? -load_clamped(pattern, floats, y * plane.pitch, x) : 0;
    for (int i = 0; i < planes; i++)
        sum += load_clamped(frames, plane, row_start(plane, frame, y + i * plane.height), x);
    return sum;
}

/* A pixel is hot or dead if it stands out from its neighbours by this many times their own range.
 * The light of a star spreads to them, however sharp it is. */
#define SPECK_RATIO 2.5f

/* Writes the guides less `pattern`, unless that is null, and without specks. The largest and the
 * smallest neighbour do not count, so pairs of specks go too.
 * Assumes: dimension 0 counts vectors along a row, 1 rows and 2 frames. */
__kernel void clean(__global const void *frames, Plane plane, int planes,
                    __global const float *pattern, __global float16 *cleaned)
{
    const int x = get_global_id(0) * LANES, y = get_global_id(1), frame = get_global_id(2);
    if (x >= plane.width)
        return;
    float16 highest = -MAXFLOAT, high = -MAXFLOAT, lowest = MAXFLOAT, low = MAXFLOAT, own = 0;
    for (int i = 0; i < 9; i++) {
        const float16 value =
            load_less_pattern(frames, plane, planes, frame, pattern, x + i % 3 - 1, y + i / 3 - 1);
        if (i == 4) {
            own = value;
            continue;
        }
        high = larger(high, smaller(highest, value));
        highest = larger(highest, value);
        low = smaller(low, larger(lowest, value));
        lowest = smaller(lowest, value);
    }
    const float16 allowed = SPECK_RATIO * (high - low);
    own = own > high + allowed ? high : own < low - allowed ? low : own;
    cleaned[((frame * plane.height + y) * plane.pitch + x) / LANES] = own;
}

/* Sums each `bin` x `bin` block of the frames from `first` on; `bin` divides LANES. Rows of the
 * result are plane.pitch / bin apart.
 * Assumes: dimension 0 counts vectors along a row, 1 the result's rows and 2 frames. */
__kernel void shrink(__global const void *frames, Plane plane, int planes, int first, int bin,
                     __global float *small)
{
    const int x = get_global_id(0) * LANES, y = get_global_id(1), frame = get_global_id(2);
    if (x >= plane.width)
        return;
    float16 sum = 0;
    for (int i = 0; i < bin; i++)
        sum += load_guide(frames, plane, planes, row_start(plane, first + frame, y * bin + i) + x);

    const float8 twos = sum.even + sum.odd;
    const float4 fours = twos.even + twos.odd;
    const float2 eights = fours.even + fours.odd;
    const int at = ((frame * get_global_size(1) + y) * plane.pitch + x) / LANES;
    if (bin == 1)
        vstore16(sum, at, small);
    else if (bin == 2)
        vstore8(twos, at, small);
    else if (bin == 4)
        vstore4(fours, at, small);
    else if (bin == 8)
        vstore2(eights, at, small);
    else
        small[at] = eights.x + eights.y;
}

enum { WINDOW_ROWS = MAX_PATCH_SIDE + SURFACE_SIDE - 1, WINDOW_PITCH = MAX_PATCH_SIDE + LANES };

INLINE float8 window_blocks(float window[][WINDOW_PITCH], int x, int y)
{
    return vload8(0, &window[y][x]) + vload8(0, &window[y][x + 1]) + vload8(0, &window[y + 1][x]) +
           vload8(0, &window[y + 1][x + 1]);
}

/* Between blocks of 2 x 2, which is about the scale of the patterns. */
static float window_slope(float window[][WINDOW_PITCH], int side)
{
    float8 squares = 0;
    for (int y = SURFACE_CENTRE - 1; y < SURFACE_CENTRE - 1 + side; y += 2)
        for (int x = SURFACE_CENTRE - 1; x < SURFACE_CENTRE - 1 + side; x += 8) {
            const float8 falling =
                window_blocks(window, x + 2, y + 2) - window_blocks(window, x, y);
            const float8 rising = window_blocks(window, x + 2, y) - window_blocks(window, x, y + 2);
            squares += falling * falling + rising * rising;
        }
    return sqrt(sum_of_lanes(squares)) / side;
}

/* Interpolates linearly at `start` and LANES - 1 `steps` on. As in warp.cl, whole vectors are read
 * for each slip of the lanes, and each lane keeps its own. */
INLINE float16 load_turned(__global const void *frames, Plane plane, int planes, int frame,
                           float2 start, float2 step)
{
    const Places x = split_places(start.x, step.x - 1), y = split_places(start.y, step.y);
    float16 result = 0;
    for (int across = 0; across <= x.span; across++) {
        float16 above = 0;
        for (int down = 0; down <= y.span + 1; down++) {
            const int left = x.lowest + across, row = y.lowest + down;
            const float16 before = load_less_pattern(frames, plane, planes, frame, 0, left, row);
            const float16 after = load_less_pattern(frames, plane, planes, frame, 0, left + 1, row);
            const float16 below = before + x.fraction * (after - before);
            result = x.past == across & y.past == down - 1 ? above + y.fraction * (below - above)
                                                           : result;
            above = below;
        }
    }
    return result;
}

/* The lanes of a sum are the shifts across, and the sums are the shifts down. */
static void slide_pattern(float window[][WINDOW_PITCH], __global const float *pattern, int side,
                          __global float *surface)
{
    float8 sums[SURFACE_SIDE] = {0};
    for (int y = 0; y < side + PATTERN_PADDING; y++)
        for (int x = 0; x < side; x++) {
            const float8 seen = vload8(0, &window[y][x]);
#pragma unroll
            for (int down = 0; down < SURFACE_SIDE; down++)
                sums[down] += pattern[(y + PATTERN_PADDING - down) * side + x] * seen;
        }
#pragma unroll
    for (int down = 0; down < SURFACE_SIDE; down++)
        vstore8(sums[down], down, surface);
}

/* Compares square patches of the reference with frames, at the whole shifts in each one's window.
 * Each patch has two patterns of `side` columns, a multiple of 8, with
 * PATTERN_PADDING rows of zeros above and below their `side` rows.
 * Assumes: dimension 0 counts patches and 1 frames; `frames` has LANES spare samples at its end.
 */
__kernel void correlate(__global const void *frames, Plane plane, int planes,
                        __global const Window *windows, __global const float *patterns, int patches,
                        int side, __global Surface *surfaces)
{
    const int patch = get_global_id(0), index = get_global_id(1) * patches + patch;
    if (patch >= patches)
        return;
    __global Surface *surface = surfaces + index;
    const Window place = windows[index];
    const float2 across = vload2(0, place.across), down = vload2(0, place.down);
    const float2 corner =
        (float2)(place.x, place.y) - (side / 2 + SURFACE_CENTRE) * (across + down);
    const int reach = side + SURFACE_SIDE - 1;
    const bool is_turned = any(across != (float2)(1, 0) | down != (float2)(0, 1));
    const float2 least = corner + (reach - 1) * (min(across, 0.0f) + min(down, 0.0f));
    const float2 most = corner + (reach - 1) * (max(across, 0.0f) + max(down, 0.0f));
    surface->slope = -1;
    if (!all(least >= 0 & most <= (float2)(plane.width - 1, plane.height - 1)))
        return;

    float window[WINDOW_ROWS][WINDOW_PITCH];
    for (int y = 0; y < reach; y++)
        for (int x = 0; x < reach; x += LANES) {
            const int at = row_start(plane, place.frame, (int)corner.y + y) + (int)corner.x + x;
            vstore16(is_turned ? load_turned(frames, plane, planes, place.frame,
                                             corner + x * across + y * down, across)
                               : load_guide(frames, plane, planes, at),
                     0, &window[y][x]);
        }

    for (int axis = 0; axis < 2; axis++)
        slide_pattern(window, patterns + (2 * patch + axis) * (side + 2 * PATTERN_PADDING) * side,
                      side, surface->pull[axis][0]);
    surface->slope = window_slope(window, side);
}

INLINE float8 load_blocks(__global const void *frames, Plane plane, int planes, int at)
{
    const float16 rows =
        load_guide(frames, plane, planes, at) + load_guide(frames, plane, planes, at + plane.pitch);
    return rows.even + rows.odd;
}

/* Sums the squared slope of every 4 x 4 square on a grid of 2 pixels. A finer measure would favour
 * the noisiest frames over the sharpest.
 * Assumes: dimension 0 counts the `rows` of squares, and 1 frames; `frames` has LANES spare samples
 * at its end. */
__kernel void detail(__global const void *frames, Plane plane, int planes, int rows,
                     __global float *sums)
{
    const int row = get_global_id(0), frame = get_global_id(1);
    if (row >= rows)
        return;
    float8 sum = 0;
    for (int x = 0; x + 4 <= plane.width; x += LANES) {
        const int upper = row_start(plane, frame, 2 * row) + x, lower = upper + 2 * plane.pitch;
        const float8 falling = load_blocks(frames, plane, planes, lower + 2) -
                               load_blocks(frames, plane, planes, upper);
        const float8 rising = load_blocks(frames, plane, planes, upper + 2) -
                              load_blocks(frames, plane, planes, lower);
        sum += x + LANE_NUMBERS.even + 4 <= plane.width ? falling * falling + rising * rising
                                                        : (float8)0;
    }
    sums[frame * rows + row] = sum_of_lanes(sum);
}
