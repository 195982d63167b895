#include "stacker/pixel_format.h"

#include <libavutil/pixdesc.h>
#include <string.h>

bool pixel_format_is_plain(enum AVPixelFormat format)
{
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(format);
    if (layout->flags & (AV_PIX_FMT_FLAG_BAYER | AV_PIX_FMT_FLAG_PAL))
        return true;
    if (layout->flags & (AV_PIX_FMT_FLAG_BITSTREAM | AV_PIX_FMT_FLAG_FLOAT) ||
        g_str_has_prefix(layout->name, "xyz") || format == AV_PIX_FMT_UYYVYY411)
        return false;
    for (int i = 0; i < MIN(layout->nb_components, 3); i++) {
        const AVComponentDescriptor *part = &layout->comp[i];
        if (part->depth < 8 || part->depth + part->shift > 16 || part->step > 8)
            return false;
    }
    return true;
}

/* Untagged YUV has the limited range, and untagged gray the full one. */
bool pixel_format_is_full_range(const AVFrame *pixels)
{
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(pixels->format);
    if (layout->flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL) ||
        g_str_has_prefix(layout->name, "yuvj"))
        return true;
    return layout->nb_components < 3 ? pixels->color_range != AVCOL_RANGE_MPEG
                                     : pixels->color_range == AVCOL_RANGE_JPEG;
}

static Mosaic mosaic_of(const AVPixFmtDescriptor *layout)
{
    char name[sizeof "rggb"] = "";
    if (layout->flags & AV_PIX_FMT_FLAG_BAYER)
        g_strlcpy(name, layout->name + strlen("bayer_"), sizeof name);
    return mosaic_from_name(name);
}

static bool has_gray_palette(const AVFrame *pixels)
{
    const uint32_t *palette = (const uint32_t *)pixels->data[1];
    for (int i = 0; i < AVPALETTE_COUNT; i++)
        if ((palette[i] & 0xffffff) != (palette[i] & 0xff) * 0x010101)
            return false;
    return true;
}

/* How much of luma is red, and how much blue. Untagged video is BT.601 at any size, as in FFmpeg.
 */
static void luma_weights(enum AVColorSpace space, double *red, double *blue)
{
    static const double weights[][2] = {
        [AVCOL_SPC_BT709] = {0.2126, 0.0722},      [AVCOL_SPC_FCC] = {0.30, 0.11},
        [AVCOL_SPC_SMPTE170M] = {0.299, 0.114},    [AVCOL_SPC_SMPTE240M] = {0.212, 0.087},
        [AVCOL_SPC_BT2020_NCL] = {0.2627, 0.0593}, [AVCOL_SPC_BT2020_CL] = {0.2627, 0.0593},
    };
    if ((size_t)space >= G_N_ELEMENTS(weights) || weights[space][0] == 0)
        space = AVCOL_SPC_SMPTE170M;
    *red = weights[space][0];
    *blue = weights[space][1];
}

static void describe_yuv(StackFormat *format, const AVFrame *pixels)
{
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(pixels->format);
    format->is_yuv = true;
    format->log2_x = layout->log2_chroma_w;
    format->log2_y = layout->log2_chroma_h;

    double red, blue;
    luma_weights(pixels->colorspace, &red, &blue);
    const double green = 1 - red - blue, unit = 1 << (format->bits - 8);
    const double from_chroma[3][2] = {
        {0, 2 * (1 - red)},
        {-2 * blue * (1 - blue) / green, -2 * red * (1 - red) / green},
        {2 * (1 - blue), 0}};
    const bool is_full = pixel_format_is_full_range(pixels);
    const double black = is_full ? 0 : 16 * unit;
    const double luma_range = is_full ? format->white : 219 * unit;
    const double chroma_range = is_full ? format->white : 224 * unit;
    for (int c = 0; c < 3; c++) {
        const double cb = from_chroma[c][0] / chroma_range, cr = from_chroma[c][1] / chroma_range;
        const float row[4] = {(float)(1 / luma_range), (float)cb, (float)cr,
                              (float)(-black / luma_range - 128 * unit * (cb + cr))};
        memcpy(format->matrix[c], row, sizeof row);
    }
}

static StackFormat plain_format(int width, int height, int bits, int planes)
{
    return (StackFormat){width, height, bits, planes, .white = (float)((1 << bits) - 1)};
}

PixelFormat pixel_format_of(const Frame *frame)
{
    const AVFrame *pixels = frame->pixels;
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(pixels->format);
    const bool is_plain = pixel_format_is_plain(pixels->format);
    const bool is_bayer = layout->flags & AV_PIX_FMT_FLAG_BAYER;
    const bool is_gray =
        layout->flags & AV_PIX_FMT_FLAG_PAL ? has_gray_palette(pixels) : layout->nb_components < 3;
    const int bits = !is_plain ? 16 : is_bayer ? 8 * layout->comp[0].step : layout->comp[0].depth;
    PixelFormat format = {plain_format(pixels->width, pixels->height, bits, is_gray ? 1 : 3),
                          pixels->width,
                          pixels->height,
                          frame->orientation,
                          frame->mosaic && is_plain ? frame->mosaic : mosaic_of(layout),
                          colour_space_of(pixels)};
    if (format.mosaic)
        format.stack = plain_format((format.width + 1) / 2, (format.height + 1) / 2, bits, 4);
    else if (is_plain && layout->nb_components >= 3 && !(layout->flags & AV_PIX_FMT_FLAG_RGB))
        describe_yuv(&format.stack, pixels);
    else if (is_plain && !pixel_format_is_full_range(pixels)) {
        format.stack.black = (float)(16 << (bits - 8));
        format.stack.white = (float)(235 << (bits - 8));
    }
    return format;
}

bool pixel_format_equal(const PixelFormat *a, const PixelFormat *b)
{
    /* There is no padding, and no NaN or negative zero that only one of two like formats has. */
    return memcmp(a, b, sizeof *a) == 0; /* NOLINT(bugprone-suspicious-memory-comparison) */
}

Strides pixel_format_shown(const PixelFormat *format)
{
    return orientation_strides(format->orientation,
                               (Strides){format->width, format->height, 0, 1, format->width});
}

PixelFormat pixel_format_common(const PixelFormat *a, const PixelFormat *b)
{
    const Strides shown = pixel_format_shown(a);
    return (PixelFormat){
        .stack = plain_format(shown.width, shown.height, 16, MAX(a->stack.planes, b->stack.planes)),
        .width = shown.width,
        .height = shown.height,
        .colours = colour_space_equal(a->colours, b->colours) ? a->colours : (ColourSpace){0}};
}
