#include "stacker/picture.h"

#include "stacker/demosaic.h"

static Picture *picture_new(int width, int height, int channels)
{
    Picture *picture = g_new(Picture, 1);
    *picture = (Picture){width, height, channels,
                         g_malloc_n((size_t)width * height, channels * sizeof(uint16_t))};
    return picture;
}

void picture_free(Picture *picture)
{
    if (picture)
        g_free(picture->samples);
    g_free(picture);
}

static uint16_t *channel_samples(const Picture *picture, int channel)
{
    return picture->samples + (size_t)channel * picture->width * picture->height;
}

static void quantise_row(const StackResult *result, int plane, int y, uint16_t *row, int count)
{
    const float *values = result->planes[plane] + y * result->pitch;
    const float gain = result->gain * UINT16_MAX, bias = result->bias * UINT16_MAX + 0.5F;
#pragma omp simd
    for (int x = 0; x < count; x++) {
        const int level = (int)(values[x] * gain + bias);
        row[x] = (uint16_t)CLAMP(level, 0, UINT16_MAX);
    }
}

static Picture *picture_from_mosaic(const StackResult *result, const PixelFormat *format)
{
    g_autoptr(Picture) mosaic = picture_new(format->width, format->height, 1);
    g_autofree uint16_t *half_row = g_new(uint16_t, format->stack.width);
    for (int y = 0; y < format->height; y++)
        for (int first = 0; first < 2; first++) {
            quantise_row(result, y % 2 * 2 + first, y / 2, half_row, format->stack.width);
            for (int x = first; x < format->width; x += 2)
                mosaic->samples[(size_t)y * format->width + x] = half_row[x / 2];
        }
    Picture *picture = picture_new(format->width, format->height, 3);
    demosaic(mosaic->samples, format->width, format->height, format->mosaic, picture->samples);
    return picture;
}

static Picture *picture_from_planes(const StackResult *result, const PixelFormat *format)
{
    Picture *picture = picture_new(format->width, format->height, format->stack.planes);
    for (int channel = 0; channel < picture->channels; channel++)
        for (int y = 0; y < format->height; y++)
            quantise_row(result, channel, y,
                         channel_samples(picture, channel) + (size_t)y * format->width,
                         format->width);
    return picture;
}

Picture *picture_from_result(const StackResult *result, const PixelFormat *format)
{
    g_autoptr(Picture) stored =
        (format->mosaic ? picture_from_mosaic : picture_from_planes)(result, format);
    const Strides strides = pixel_format_shown(format);
    if (strides.start == 0 && strides.across == 1 && strides.width == format->width)
        return g_steal_pointer(&stored);
    Picture *shown = picture_new(strides.width, strides.height, stored->channels);
    uint16_t *to = shown->samples;
    for (int channel = 0; channel < shown->channels; channel++) {
        const uint16_t *from = channel_samples(stored, channel) + strides.start;
        for (int y = 0; y < strides.height; y++)
            for (int x = 0; x < strides.width; x++)
                *to++ = from[x * strides.across + y * strides.down];
    }
    return shown;
}

double picture_negative_share(const StackResult *result, const PixelFormat *format)
{
    const StackFormat *stack = &format->stack;
    const float lowest = (-0.5F / UINT16_MAX - result->bias) / result->gain;
    size_t negative = 0;
    for (int plane = 0; plane < stack->planes; plane++)
        for (int y = 0; y < stack->height; y++)
            for (int x = 0; x < stack->width; x++)
                negative += result->planes[plane][y * result->pitch + x] < lowest;
    return (double)negative / stack->planes / stack->width / stack->height;
}

void picture_to_display(Picture *picture, ColourSpace colours)
{
    uint16_t *channels[3];
    for (int c = 0; c < 3; c++)
        channels[c] = channel_samples(picture, c % picture->channels);
    display_convert(colours, channels, (size_t)picture->width * picture->height);
}

/* One channel as the format stores it, from 0 to 1. */
static void store_channel(const Picture *picture, int channel, const PixelFormat *format,
                          float *stored)
{
    const Strides strides = pixel_format_shown(format);
    const uint16_t *from = channel_samples(picture, MIN(channel, picture->channels - 1));
    for (int y = 0; y < strides.height; y++)
        for (int x = 0; x < strides.width; x++)
            stored[strides.start + x * strides.across + y * strides.down] =
                (float)*from++ / UINT16_MAX;
}

float *picture_to_planes(const Picture *picture, const PixelFormat *format)
{
    const StackFormat *stack = &format->stack;
    const size_t area = (size_t)stack->width * stack->height;
    float *planes = g_malloc_n(area, stack->planes * sizeof(float));
    g_autofree float *whole = format->mosaic ? g_new(float, 4 * area) : NULL;
    for (int i = 0; i < stack->planes; i++) {
        float *plane = planes + i * area;
        if (!format->mosaic) {
            store_channel(picture, i, format, plane);
            continue;
        }
        /* Demosaicing keeps each pixel's own colour as it was, so this undoes it. */
        store_channel(picture, mosaic_colour(format->mosaic, i % 2, i / 2), format, whole);
        for (int y = 0; y < stack->height; y++)
            for (int x = 0; x < stack->width; x++)
                *plane++ =
                    whole[(size_t)mosaic_inside(2 * y + i / 2, format->height) * format->width +
                          mosaic_inside(2 * x + i % 2, format->width)];
    }
    return planes;
}
