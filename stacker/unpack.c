#include "stacker/unpack.h"

#include <libavutil/intreadwrite.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
#include <string.h>

/* One colour's samples in a frame. The strides are in bytes. */
typedef struct {
    const uint8_t *data;
    Strides strides;
    int bits, shift;
    bool is_big_endian;
    const uint32_t *palette; /* if set, `shift` picks the colour from an entry */
} Channel;

static Channel channel_of(const AVFrame *pixels, int index)
{
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(pixels->format);
    const bool has_palette = layout->flags & AV_PIX_FMT_FLAG_PAL;
    const AVComponentDescriptor *part = &layout->comp[has_palette ? 0 : index];
    return (Channel){
        .data = pixels->data[part->plane],
        .strides = {pixels->width, pixels->height, part->offset, part->step,
                    pixels->linesize[part->plane]},
        .bits = layout->flags & AV_PIX_FMT_FLAG_BAYER ? 8 * part->step : part->depth,
        .shift = has_palette ? 16 - 8 * index : part->shift,
        .is_big_endian = layout->flags & AV_PIX_FMT_FLAG_BE,
        .palette = has_palette ? (const uint32_t *)pixels->data[1] : NULL,
    };
}

/* With a step that it knows, the compiler can use vectors. */
static inline void copy_bytes(uint8_t *restrict to, const uint8_t *restrict from, ptrdiff_t step,
                              int count)
{
#pragma omp simd
    for (int x = 0; x < count; x++)
        to[x] = from[x * step];
}

static void copy_row(const Channel *channel, const uint8_t *from, uint8_t *to, int count)
{
    const ptrdiff_t step = channel->strides.across;
    const int shift = channel->shift, mask = (1 << channel->bits) - 1;
    const bool is_native = channel->is_big_endian == (G_BYTE_ORDER == G_BIG_ENDIAN);
    const uint32_t *palette = channel->palette;
    if (palette) {
        for (int x = 0; x < count; x++)
            to[x] = (uint8_t)(palette[from[x * step]] >> shift);
    } else if (step == 1 || (step == 2 && channel->bits > 8 && is_native && shift == 0)) {
        memcpy(to, from, count * step);
    } else if (channel->bits > 8) {
        for (int x = 0; x < count; x++) {
            const uint16_t value = AV_RN16(from + x * step);
            ((uint16_t *)to)[x] = (is_native ? value : GUINT16_SWAP_LE_BE(value)) >> shift & mask;
        }
    } else if (step == 2) {
        copy_bytes(to, from, 2, count);
    } else if (step == 4) {
        copy_bytes(to, from, 4, count);
    } else {
        copy_bytes(to, from, step, count);
    }
}

/* A plane may be one sample larger than its channel, in a mosaic of odd size. The edge repeats. */
static void copy_channel(const Channel *channel, const StackPlane *plane)
{
    const Strides *strides = &channel->strides;
    const int count = MIN(plane->width, strides->width), bytes = channel->bits > 8 ? 2 : 1;
    for (int y = 0; y < plane->height; y++) {
        uint8_t *row = plane->data + y * plane->row_bytes;
        copy_row(channel,
                 channel->data + strides->start + MIN(y, strides->height - 1) * strides->down, row,
                 count);
        if (count < plane->width)
            memcpy(row + count * bytes, row + (count - 1) * bytes, bytes);
    }
}

static Channel mosaic_channel(const AVFrame *pixels, int place)
{
    Channel channel = channel_of(pixels, 0);
    Strides *strides = &channel.strides;
    const int x = MIN(place % 2, strides->width - 1), y = MIN(place / 2, strides->height - 1);
    *strides = (Strides){(strides->width + 1 - x) / 2, (strides->height + 1 - y) / 2,
                         strides->start + x * strides->across + y * strides->down,
                         2 * strides->across, 2 * strides->down};
    return channel;
}

/* To 16-bit gray or RGB. The caller frees the frame. */
static AVFrame *convert(const AVFrame *pixels, bool is_gray)
{
    AVFrame *converted = av_frame_alloc();
    converted->format = is_gray ? AV_PIX_FMT_GRAY16 : AV_PIX_FMT_GBRP16;
    const int width = converted->width = pixels->width, height = converted->height = pixels->height;
    struct SwsContext *scaler =
        sws_getContext(width, height, pixels->format, width, height, converted->format,
                       SWS_BILINEAR | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP,
                       NULL, NULL, NULL);
    const int *weights = sws_getCoefficients(pixels->colorspace);
    if (scaler)
        sws_setColorspaceDetails(scaler, weights, pixel_format_is_full_range(pixels), weights, true,
                                 0, 1 << 16, 1 << 16);
    if (!scaler || av_frame_get_buffer(converted, 0) < 0 ||
        sws_scale(scaler, (const uint8_t *const *)pixels->data, pixels->linesize, 0, height,
                  converted->data, converted->linesize) < 0)
        av_frame_free(&converted);
    sws_freeContext(scaler);
    return converted;
}

/* Of a frame that `convert` made. The padding of its rows is converted too, which does no harm. */
static void convert_colours(const AVFrame *pixels, ColourSpace from)
{
    uint16_t *channels[3];
    for (int c = 0; c < 3; c++)
        channels[c] = (uint16_t *)channel_of(pixels, pixels->data[1] ? c : 0).data;
    display_convert(from, channels, (size_t)pixels->linesize[0] / 2 * pixels->height);
}

bool unpack_frame(const Frame *frame, const PixelFormat *format, const StackPlane *planes,
                  RtError *error)
{
    const PixelFormat own = pixel_format_of(frame);
    const bool is_own = pixel_format_equal(&own, format);
    const AVFrame *pixels = frame->pixels;
    AVFrame *converted = NULL;
    if (!is_own || !pixel_format_is_plain(pixels->format)) {
        pixels = converted = convert(pixels, own.stack.planes == 1);
        if (!converted)
            return rt_fail(error, "%s has pixels of a format that FFmpeg cannot convert (%s)",
                           frame->path, av_get_pix_fmt_name(frame->pixels->format));
        if (!colour_space_equal(own.colours, format->colours))
            convert_colours(converted, own.colours);
    }
    for (int i = 0; i < format->stack.planes; i++) {
        Channel channel = format->mosaic ? mosaic_channel(pixels, i)
                                         : channel_of(pixels, MIN(i, own.stack.planes - 1));
        if (!is_own)
            channel.strides = orientation_strides(frame->orientation, channel.strides);
        copy_channel(&channel, &planes[i]);
    }
    av_frame_free(&converted);
    return true;
}
