/* Turns YUV into RGB, and takes the camera's own pattern out of frames. */

/* The chroma under the LANES pixels from (x, y), interpolated linearly. */
INLINE float16 load_chroma(__global const void *frames, Plane plane, int frame, Colour colour,
                           int x, int y)
{
    const float height = max((y + 0.5f) * (1.0f / (1 << colour.log2_y)) - 0.5f, 0.0f);
    const int upper = (int)height, lower = min(upper + 1, plane.height - 1);
    const int first = (x >> colour.log2_x) - (colour.log2_x > 0);
    const float16 above = load_clamped(frames, plane, row_start(plane, frame, upper), first);
    const float16 below = load_clamped(frames, plane, row_start(plane, frame, lower), first);
    const float16 row = above + (height - upper) * (below - above);
    if (colour.log2_x == 0)
        return row;

    /* Each pixel mixes its own sample with the one before or after. */
    const bool is_half = colour.log2_x == 1;
    const float16 before = is_half ? row.s0011223344556677 : row.s0000111122223333;
    const float16 own = is_half ? row.s1122334455667788 : row.s1111222233334444;
    const float16 after = is_half ? row.s2233445566778899 : row.s2222333344445555;
    const int step = 1 << colour.log2_x;
    const float16 away = (convert_float16(LANE_NUMBERS & (step - 1)) + 0.5f) * (1.0f / step) - 0.5f;
    return own + away * (away < 0 ? own - before : after - own);
}

/* Converts each frame to three planes shaped like `luma`. With `keep_largest`, raises one such
 * frame to the maximum of them all instead: the brightest red does not come from the largest Cr.
 * Assumes: dimension 0 counts vectors along a row, and dimension 1 rows. */
__kernel void to_rgb(__global const void *frames, Plane luma, Plane cb, Plane cr, int count,
                     Colour colour, int keep_largest, __global float16 *rgb)
{
    const int x = get_global_id(0) * LANES, y = get_global_id(1);
    if (x >= luma.width)
        return;
    const int plane_vectors = luma.pitch * luma.height / LANES;
    __global float16 *out = rgb + (y * luma.pitch + x) / LANES;
    float16 largest[3] = {0};
    for (int frame = 0; frame < count; frame++) {
        const float16 l = load(frames, luma.type, row_start(luma, frame, y) + x);
        const float16 u = load_chroma(frames, cb, frame, colour, x, y);
        const float16 v = load_chroma(frames, cr, frame, colour, x, y);
#pragma unroll
        for (int c = 0; c < 3; c++) {
            const float16 value = colour.matrix[c][3] + colour.matrix[c][0] * l +
                                  colour.matrix[c][1] * u + colour.matrix[c][2] * v;
            if (keep_largest)
                largest[c] = larger(largest[c], value);
            else
                out[(3 * frame + c) * plane_vectors] = value;
        }
    }
#pragma unroll
    for (int c = 0; c < 3; c++)
        if (keep_largest)
            out[c * plane_vectors] = larger(out[c * plane_vectors], largest[c]);
}

/* calibrated = frame * gain + bias, with one gain and bias for each sample of a frame. `calibrated`
 * may be `frames`. Assumes: dimension 0 counts the `vectors` of a frame. */
__kernel void calibrate(__global const void *frames, int type, int vectors, int count,
                        __global const float16 *gain, __global const float16 *bias,
                        __global float16 *calibrated)
{
    const int vector = get_global_id(0);
    if (vector >= vectors)
        return;
    for (int at = vector; at < count * vectors; at += vectors)
        calibrated[at] = load(frames, type, at * LANES) * gain[vector] + bias[vector];
}

/* Turns calibrated samples into whole numbers. Assumes: dimension 0 counts the `vectors`. */
__kernel void quantise(__global const float16 *calibrated, int vectors, float gain, float bias,
                       __global ushort16 *whole)
{
    const int vector = get_global_id(0);
    if (vector < vectors)
        whole[vector] = convert_ushort16(
            convert_int16(smaller(larger(calibrated[vector] * gain + (bias + 0.5f), 0), 0xffff)));
}
