/* Resamples a frame that has turned, grown or tilted. Over one strip its transform is as good as
 * linear, and the Lanczos filter's weights differ from lane to lane. */

/* Where a strip comes from: its sample (i, j) is at start + i * across + j * down. */
typedef struct {
    float2 start, across, down;
} Footprint;

/* The most rows that a strip may span, and still be resampled in two passes. */
enum { SPANNED_ROWS = 2 * STRIP_ROWS };

INLINE Footprint footprint_of(const Placement *place, int x, int y)
{
    const float2 reach = (float2)(LANES - 1, STRIP_ROWS - 1) / 2, at = (float2)(x, y) + reach;
    const float2 by_x = (float2)(place->matrix[0][0], place->matrix[1][0]);
    const float2 by_y = (float2)(place->matrix[0][1], place->matrix[1][1]);
    const float scale =
        1 / (place->matrix[2][0] * at.x + place->matrix[2][1] * at.y + place->matrix[2][2]);
    const float2 middle =
        (by_x * at.x + by_y * at.y + (float2)(place->matrix[0][2], place->matrix[1][2])) * scale;
    Footprint from;
    from.across = (by_x - place->matrix[2][0] * middle) * scale;
    from.down = (by_y - place->matrix[2][1] * middle) * scale;
    from.start = middle - reach.x * from.across - reach.y * from.down;
    return from;
}

/* The corners of the box round a footprint: the least x and y, and then the greatest. */
INLINE float4 footprint_box(Footprint from)
{
    const float2 across = (LANES - 1) * from.across, down = (STRIP_ROWS - 1) * from.down;
    return (float4)(from.start + min(across, 0.0f) + min(down, 0.0f),
                    from.start + max(across, 0.0f) + max(down, 0.0f));
}

INLINE int floor_of(float value)
{
    return (int)value - (value < (int)value);
}

/* The weights for samples that lie `fraction` of the way from tap 2 to tap 3. The polynomials are
 * within 0.0002 of the Lanczos filter, and sum to 1. */
INLINE void lanczos_weights(float16 fraction, float16 *weights)
{
    const float terms[TAPS / 2][6] = {
        {0.02452282f, -0.06383785f, -0.09159337f, 0.30544211f, -0.02599157f, -0.20036283f},
        {-0.13585687f, 0.18095667f, 0.57007124f, -0.83085766f, -0.10657509f, 0.42812388f},
        {0.61133405f, -1.33626721f, -0.47847787f, 1.52403647f, 0.13256666f, -0.71587047f}};
    const float16 t = fraction - 0.5f, square = t * t;
#pragma unroll
    for (int tap = 0; tap < TAPS / 2; tap++) {
        const float16 even = terms[tap][0] + square * (terms[tap][2] + square * terms[tap][4]);
        const float16 odd = terms[tap][1] + square * (terms[tap][3] + square * terms[tap][5]);
        weights[tap] = even + t * odd;
        weights[TAPS - 1 - tap] = even - t * odd;
    }
}

/* One place for each lane, split into whole samples and a fraction. */
typedef struct {
    int lowest, span; /* the least whole part, and how far the greatest is past it */
    int16 past;       /* how far each is past the least */
    float16 fraction;
} Places;

/* Each lane's place is `start` plus its number times `step`. */
INLINE Places split_places(float start, float step)
{
    const float extent = (LANES - 1) * step;
    Places places;
    places.lowest = floor_of(start + min(extent, 0.0f));
    const float from_lowest = start - places.lowest;
    places.span = (int)(from_lowest + max(extent, 0.0f));
    const float16 exact = from_lowest + step * convert_float16(LANE_NUMBERS);
    places.past = convert_int16(exact);
    places.past =
        places.past < places.span ? places.past : (int16)places.span; /* if rounding differed */
    places.fraction = exact - convert_float16(places.past);
    return places;
}

/* Filters a row at places that are one sample and `stretch` apart. Lanes slip against the row as
 * they go, so it is filtered once for each slip, and each lane keeps its own. */
INLINE float16 filter_stretched_row(__global const void *frames, Plane plane, int row, float start,
                                    float stretch)
{
    float16 weights[TAPS], result = 0;
    const Places places = split_places(start, stretch);
    const int first = places.lowest - (TAPS / 2 - 1);
    lanczos_weights(places.fraction, weights);
    read_ahead(frames, plane.type, row + first);
    for (int slip = 0; slip <= places.span; slip++) {
        float16 taps[TAPS], sum = 0;
        load_taps(frames, plane, row, first + slip, taps);
#pragma unroll
        for (int tap = 0; tap < TAPS; tap++)
            sum += weights[tap] * taps[tap];
        result = places.past >= slip ? sum : result;
    }
    return result;
}

/* Catmull and Smith's two passes: each row of the frame is sampled where the strip's columns cross
 * it, and then each column is sampled down its length. Both read whole vectors. */
INLINE void warp_in_two_passes(__global const void *frames, Plane plane, int frame, Footprint from,
                               float4 box, float16 *strip)
{
    /* One row more at each end allows for rounding. */
    const int top = floor_of(box.y) - TAPS / 2, rows = floor_of(box.w) + TAPS / 2 + 2 - top;
    const float lean = from.down.x / from.down.y,
                stretch = from.across.x - lean * from.across.y - 1;
    float16 crossings[SPANNED_ROWS + TAPS + 3];
    crossings[0] = crossings[rows - 1] = 0;
    for (int i = 1; i < rows - 1; i++)
        crossings[i] = filter_stretched_row(
            frames, plane, row_start(plane, frame, min(max(top + i, 0), plane.height - 1)),
            from.start.x + lean * (top + i - from.start.y), stretch);
    for (int i = 0; i < STRIP_ROWS; i++) {
        float16 weights[TAPS], result = 0;
        const Places places = split_places(from.start.y - top + i * from.down.y, from.across.y);
        const int first = places.lowest - (TAPS / 2 - 1);
        lanczos_weights(places.fraction, weights);
        for (int slip = 0; slip <= places.span; slip++) {
            float16 sum = 0;
#pragma unroll
            for (int tap = 0; tap < TAPS; tap++)
                sum += weights[tap] * crossings[first + slip + tap];
            result = places.past >= slip ? sum : result;
        }
        strip[i] = result;
    }
}

/* At a steep angle no two lanes share a row, so each fetches its own TAPS x TAPS samples. */
static float16 warp_lane_by_lane(__global const void *frames, Plane plane, int frame, float2 start,
                                 float2 step)
{
    float16 across[TAPS], down[TAPS], result = 0;
    const Places x = split_places(start.x, step.x), y = split_places(start.y, step.y);
    const int16 left = x.past + x.lowest - (TAPS / 2 - 1), top = y.past + y.lowest - (TAPS / 2 - 1);
    lanczos_weights(x.fraction, across);
    lanczos_weights(y.fraction, down);
    int xs[LANES], ys[LANES];
    for (int j = 0; j < TAPS; j++) {
        vstore16(row_start(plane, frame, 0) + clamp(top + j, 0, plane.height - 1) * plane.pitch, 0,
                 ys);
        float16 sum = 0;
        for (int i = 0; i < TAPS; i++) {
            vstore16(clamp(left + i, 0, plane.width - 1), 0, xs);
            float values[LANES];
            for (int lane = 0; lane < LANES; lane++)
                values[lane] = load_one(frames, plane.type, ys[lane] + xs[lane]);
            sum += across[i] * vload16(0, values);
        }
        result += down[j] * sum;
    }
    return result;
}

INLINE void warp_strip(__global const void *frames, Plane plane, int frame, Footprint from,
                       float16 *strip)
{
    const float4 box = footprint_box(from);
    if (from.down.y > 0.5f && box.w - box.y < SPANNED_ROWS) {
        warp_in_two_passes(frames, plane, frame, from, box, strip);
        return;
    }
    for (int i = 0; i < STRIP_ROWS; i++)
        strip[i] = warp_lane_by_lane(frames, plane, frame, from.start + i * from.down, from.across);
}
