#include "kernels/stack/coarse.h"

#include "kernels/stack/median.h"

#include <glib.h>
#include <libavutil/tx.h>
#include <math.h>
#include <string.h>

enum { SHORTEST_TRANSFORM = 16, BLOCK_ROWS = 8 };

/* The thumbnail fades out over this part of each side, or its edges would match at no shift. */
static const double TAPER = 0.15;
/* Waves slower than this, in cycles a pixel, are mostly the glow of the sky or the lens. */
static const double SLOWEST = 0.05;
/* A turn that moves no corner by this many pixels hardly lowers the peak. */
static const double SLIGHT_TURN = 0.7;

typedef struct {
    int length; /* of the thumbnail */
    int size;   /* of the transform: a power of two */
    float *taper;
    AVTXContext *contexts[2];
    av_tx_fn transforms[2]; /* forward and inverse */
} Axis;

struct Coarse {
    Axis x, y;
    int pitch;
    AVComplexFloat *picture;           /* y.size rows of x.size */
    AVComplexFloat *spectrum, *filter; /* turned: x.size rows of y.size */
    AVComplexFloat *block;
    float *turned; /* two thumbnails */
};

static void axis_init(Axis *axis, int length)
{
    axis->length = length;
    axis->size = MAX(SHORTEST_TRANSFORM, 1 << g_bit_storage(length - 1));
    axis->taper = g_new(float, length);
    for (int i = 0; i < length; i++) {
        const double inside = fmin(i + 0.5, length - i - 0.5) / (TAPER * length);
        axis->taper[i] = (float)pow(sin(G_PI_2 * fmin(inside, 1)), 2);
    }
    const float scale = 1;
    for (int inverse = 0; inverse < 2; inverse++)
        if (av_tx_init(&axis->contexts[inverse], &axis->transforms[inverse], AV_TX_FLOAT_FFT,
                       inverse, axis->size, &scale, 0) < 0)
            g_error("out of memory");
}

static void axis_clear(Axis *axis)
{
    av_tx_uninit(&axis->contexts[0]);
    av_tx_uninit(&axis->contexts[1]);
    g_free(axis->taper);
}

static AVComplexFloat *new_complex(int count)
{
    return g_aligned_alloc0(count, sizeof(AVComplexFloat), 64);
}

Coarse *coarse_new(int width, int height, int pitch)
{
    Coarse *coarse = g_new0(Coarse, 1);
    axis_init(&coarse->x, width);
    axis_init(&coarse->y, height);
    coarse->pitch = pitch;
    coarse->picture = new_complex(coarse->x.size * coarse->y.size);
    coarse->spectrum = new_complex(coarse->x.size * coarse->y.size);
    coarse->filter = new_complex(coarse->x.size * coarse->y.size);
    coarse->block = new_complex(BLOCK_ROWS * MAX(coarse->x.size, coarse->y.size));
    coarse->turned = g_new0(float, (size_t)2 * pitch * height);
    return coarse;
}

void coarse_free(Coarse *coarse)
{
    if (!coarse)
        return;
    axis_clear(&coarse->x);
    axis_clear(&coarse->y);
    g_aligned_free(coarse->picture);
    g_aligned_free(coarse->spectrum);
    g_aligned_free(coarse->filter);
    g_aligned_free(coarse->block);
    g_free(coarse->turned);
    g_free(coarse);
}

/* Transforms the `rows` rows of `from` into the columns of `to`, a cache line's worth at a time. */
static void transform_and_turn(const Axis *axis, int inverse, AVComplexFloat *from, int rows,
                               AVComplexFloat *block, AVComplexFloat *to)
{
    for (int top = 0; top < rows; top += BLOCK_ROWS) {
        for (int i = 0; i < BLOCK_ROWS; i++)
            axis->transforms[inverse](axis->contexts[inverse], block + i * axis->size,
                                      from + (top + i) * axis->size, sizeof *from);
        for (int x = 0; x < axis->size; x++)
#pragma GCC unroll 8
            for (int i = 0; i < BLOCK_ROWS; i++)
                to[x * rows + top + i] = block[i * axis->size + x];
    }
}

/* Transforms the rows of `rows` where they are. */
static void transform(const Axis *axis, int inverse, AVComplexFloat *data, int rows,
                      AVComplexFloat *block)
{
    for (AVComplexFloat *row = data; row < data + rows * axis->size; row += axis->size) {
        axis->transforms[inverse](axis->contexts[inverse], block, row, sizeof *row);
        memcpy(row, block, axis->size * sizeof *row);
    }
}

/* Writes a thumbnail, less its mean and tapered, to every second float from `to` on. */
static void lay_out(const Coarse *coarse, const float *thumbnail, float *to)
{
    const int width = coarse->x.length, height = coarse->y.length;
    double total = 0;
    for (int y = 0; y < height; y++) {
        float sum = 0;
#pragma omp simd reduction(+ : sum)
        for (int x = 0; x < width; x++)
            sum += thumbnail[y * coarse->pitch + x];
        total += sum;
    }
    const float mean = (float)(total / width / height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            to[2 * (y * coarse->x.size + x)] =
                (thumbnail[y * coarse->pitch + x] - mean) * coarse->x.taper[x] * coarse->y.taper[y];
}

/* Thumbnails are real, so a second one can ride along as the imaginary part. */
static void take_spectrum(Coarse *coarse, const float *real, const float *imaginary)
{
    memset(coarse->picture, 0, sizeof *coarse->picture * coarse->x.size * coarse->y.size);
    lay_out(coarse, real, &coarse->picture->re);
    if (imaginary)
        lay_out(coarse, imaginary, &coarse->picture->im);
    transform_and_turn(&coarse->x, 0, coarse->picture, coarse->y.size, coarse->block,
                       coarse->spectrum);
    transform(&coarse->y, 0, coarse->spectrum, coarse->x.size, coarse->block);
}

static int signed_index(int index, int size)
{
    return index < size / 2 ? index : index - size;
}

/* Dividing by the reference's spectrum leaves one sharp peak, which a large bright object sways no
 * more than a small one. Frequencies that hold only noise, or aliases, are held down. */
void coarse_set_reference(Coarse *coarse, const float *thumbnail)
{
    take_spectrum(coarse, thumbnail, NULL);
    const int count = coarse->x.size * coarse->y.size;
    g_autofree float *powers = g_new(float, count);
    double mean = 0;
    for (int i = 0; i < count; i++) {
        const AVComplexFloat value = coarse->spectrum[i];
        powers[i] = value.re * value.re + value.im * value.im;
        mean += (double)powers[i] / count;
    }
    const double noise = 8 * median_of(powers, count) + 1e-3 * mean + 1e-20;
    for (int i = 0; i < count; i++) {
        const double u = (double)signed_index(i / coarse->y.size, coarse->x.size) / coarse->x.size;
        const double v = (double)signed_index(i % coarse->y.size, coarse->y.size) / coarse->y.size;
        const AVComplexFloat value = coarse->spectrum[i];
        const double power = value.re * value.re + value.im * value.im;
        const double squared = u * u + v * v;
        const double gain =
            exp(-8 * squared) * squared / (squared + SLOWEST * SLOWEST) / (power + noise);
        coarse->filter[i] = (AVComplexFloat){(float)(gain * value.re), (float)(-gain * value.im)};
    }
}

/* `values` is every second float of the picture. */
static Point find_peak(const Coarse *coarse, const float *values)
{
    const int width = coarse->x.size, height = coarse->y.size;
    int best = 0;
    float peak = values[0];
    for (int i = 1; i < width * height; i++)
        if (G_UNLIKELY(values[2 * i] > peak))
            peak = values[2 * (best = i)];
    const int x = best % width, y = best / width;
    const float *row = values + 2 * y * width, *column = values + 2 * x;
    return (Point){
        signed_index(x, width) +
            parabola_peak(row[2 * ((x + width - 1) % width)], peak, row[2 * ((x + 1) % width)]),
        signed_index(y, height) + parabola_peak(column[2 * width * ((y + height - 1) % height)],
                                                peak, column[2 * width * ((y + 1) % height)])};
}

/* Samples a thumbnail at the places that `turn` gives. Past an edge, the edge repeats. */
static void turn_back(const Coarse *coarse, const float *thumbnail, const Transform *turn,
                      float *turned)
{
    const int width = coarse->x.length, height = coarse->y.length, pitch = coarse->pitch;
    const float last_x = (float)width - 1.01F, last_y = (float)height - 1.01F;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            const Point at = transform_apply(turn, (Point){x, y});
            const float u = at.x > 0 ? MIN((float)at.x, last_x) : 0,
                        v = at.y > 0 ? MIN((float)at.y, last_y) : 0;
            const float right = u - (float)(int)u, down = v - (float)(int)v;
            const float *corner = thumbnail + (int)v * pitch + (int)u;
            const float above = corner[0] + right * (corner[1] - corner[0]);
            const float below = corner[pitch] + right * (corner[pitch + 1] - corner[pitch]);
            turned[y * pitch + x] = above + down * (below - above);
        }
}

/* The transform with its shift taken out, so that the middle of the thumbnail stays in place. */
static Transform turn_of(const Coarse *coarse, const Transform *transform)
{
    const Point middle = {coarse->x.length / 2.0, coarse->y.length / 2.0};
    const Point moved = transform_apply(transform, middle);
    const Transform back = transform_shift((Point){middle.x - moved.x, middle.y - moved.y});
    return transform_is_shift(transform) ? UNMOVED : transform_then(transform, &back);
}

void coarse_measure(Coarse *coarse, const float *thumbnails, int count, Transform like,
                    Transform *transforms)
{
    const int stride = coarse->pitch * coarse->y.length;
    const Transform turn = turn_of(coarse, &like);
    const bool is_turned =
        transform_distance(&turn, &UNMOVED, coarse->x.length, coarse->y.length) > SLIGHT_TURN;
    for (int i = 0; i < count; i += 2) {
        const int together = MIN(2, count - i);
        const float *pair = thumbnails + i * stride;
        for (int k = 0; is_turned && k < together; k++)
            turn_back(coarse, pair + k * stride, &turn, coarse->turned + k * stride);
        pair = is_turned ? coarse->turned : pair;
        take_spectrum(coarse, pair, together == 2 ? pair + stride : NULL);
        AVComplexFloat *spectrum = coarse->spectrum;
        const AVComplexFloat *filter = coarse->filter;
        const int frequencies = coarse->x.size * coarse->y.size;
#pragma omp simd
        for (int k = 0; k < frequencies; k++) {
            const float re = spectrum[k].re, im = spectrum[k].im;
            spectrum[k].re = re * filter[k].re - im * filter[k].im;
            spectrum[k].im = re * filter[k].im + im * filter[k].re;
        }
        transform_and_turn(&coarse->y, 1, spectrum, coarse->x.size, coarse->block, coarse->picture);
        transform(&coarse->x, 1, coarse->picture, coarse->y.size, coarse->block);
        for (int k = 0; k < together; k++) {
            const Transform shift = transform_shift(find_peak(coarse, &coarse->picture->re + k));
            transforms[i + k] = transform_then(&shift, &turn);
        }
    }
}
