/* Reads SER, the uncompressed format of astronomy cameras. FFmpeg can too, but its versions
 * disagree on the byte order, and it trusts a header that capture programs often get wrong. */
#include "stacker/source.h"

#include <errno.h>
#include <fcntl.h>
#include <libavutil/bswap.h>
#include <libavutil/imgutils.h>
#include <libavutil/intreadwrite.h>
#include <unistd.h>

/* Where the header's fields are. A time stamp for each frame may follow the last frame. */
enum {
    COLOUR = 18,
    ORDER = 22,
    WIDTH = 26,
    HEIGHT = 30,
    DEPTH = 34,
    COUNT = 38,
    HEADER_BYTES = 178
};
enum { COLOUR_RGGB = 8, COLOUR_BGGR = 11, COLOUR_RGB = 100, COLOUR_BGR = 101, STAMP_BYTES = 8 };

typedef struct {
    Source source;
    int file;
    int width, height, row_bytes;
    enum AVPixelFormat format;
    Mosaic mosaic;
    size_t frame_bytes;
    int64_t count, next;
    bool is_cut_off;
    StorageOrder order;
    uint16_t *levels; /* what each stored 16-bit value stands for, unless that is itself */
    AVBufferPool *pool;
} Ser;

static bool read_at(int file, void *to, size_t bytes, off_t offset)
{
    return pread(file, to, bytes, offset) == (ssize_t)bytes;
}

bool ser_recognises(const char *path)
{
    return source_starts_with(path, "LUCAM-RECORDER");
}

static bool read_frame(const Ser *ser, int64_t index, void *to)
{
    return read_at(ser->file, to, ser->frame_bytes, HEADER_BYTES + index * (off_t)ser->frame_bytes);
}

/* What a few frames look like as they are stored, and with their bytes swapped. */
typedef struct {
    uint64_t roughness[2];
    uint16_t used[2];  /* the bits that are ever set */
    uint16_t changing; /* those that differ between neighbours */
} Survey;

static Survey survey_frames(const Ser *ser)
{
    enum { SAME_COLOUR = 6 }; /* samples apart, in a mosaic or in RGB */
    g_autofree uint16_t *samples = g_malloc(ser->frame_bytes);
    Survey survey = {0};
    for (int part = 0; part < 3 && read_frame(ser, (ser->count - 1) * part / 2, samples); part++)
        for (size_t i = 0; i < ser->frame_bytes / 2; i++) {
            const uint16_t value = samples[i],
                           near = samples[i < SAME_COLOUR ? i : i - SAME_COLOUR];
            survey.roughness[0] += ABS(value - near);
            survey.roughness[1] += ABS(av_bswap16(value) - av_bswap16(near));
            survey.used[0] |= value;
            survey.changing |= value ^ near;
        }
    survey.used[1] = av_bswap16(survey.used[0]);
    return survey;
}

/* Programs disagree on what the header's byte order means, and on whether samples of fewer than 16
 * bits fill the top or the bottom of their two bytes. A picture is far rougher with its bytes
 * swapped. If one byte never changes that says nothing, and the lights' order stands, or else the
 * one that fits the stated depth, or else the usual meaning of the header. */
static StorageOrder find_order(const Survey *survey, StorageOrder usual, bool is_swapped, int bits)
{
    const bool fits[2] = {!(survey->used[0] >> bits), !(survey->used[1] >> bits)};
    const int low_bits = 0xffff >> bits; /* which samples in the top of their bytes leave empty */
    if (usual.is_ser)
        is_swapped = usual.is_swapped;
    const bool fills_top_like_lights =
        usual.fills_top_bits && !(survey->used[is_swapped] & low_bits);
    if (fits[0] != fits[1] && !fills_top_like_lights)
        is_swapped = fits[1];
    if (survey->changing >> 8 && survey->changing & 0xff &&
        survey->roughness[is_swapped] > 2 * survey->roughness[!is_swapped])
        is_swapped = !is_swapped;
    const bool has_low_bits = survey->used[is_swapped] & low_bits;
    return (StorageOrder){.is_ser = true,
                          .is_swapped = is_swapped,
                          .fills_top_bits =
                              !fits[is_swapped] || (usual.fills_top_bits && !has_low_bits)};
}

static void make_levels(Ser *ser, int bits)
{
    const bool is_swapped = ser->order.is_swapped;
    const unsigned largest = ser->order.fills_top_bits ? 0xffff : MAX((1U << bits) - 1, 0xff);
    if (!is_swapped && largest == 0xffff)
        return;
    ser->levels = g_new(uint16_t, 1 << 16);
    for (unsigned stored = 0; stored < 1 << 16; stored++) {
        const unsigned value = is_swapped ? av_bswap16(stored) : stored;
        ser->levels[stored] = (uint16_t)((MIN(value, largest) * 0xffff + largest / 2) / largest);
    }
}

/* A capture that was interrupted leaves the header's count at zero, or too high. */
static void count_frames(Ser *ser, int64_t stated)
{
    const int64_t bytes = lseek(ser->file, 0, SEEK_END) - HEADER_BYTES;
    const int64_t frame_bytes = (int64_t)ser->frame_bytes, whole = bytes / frame_bytes;
    const bool is_stamped = bytes % (frame_bytes + STAMP_BYTES) == 0;
    if (is_stamped && (stated != whole || bytes % frame_bytes != 0)) {
        ser->count = bytes / (frame_bytes + STAMP_BYTES);
    } else if (stated <= whole && bytes - stated * frame_bytes <= stated * STAMP_BYTES) {
        ser->count = stated;
    } else {
        ser->count = whole;
        ser->is_cut_off = stated > whole || bytes % frame_bytes != 0;
    }
}

static bool read_header(Ser *ser, StorageOrder usual)
{
    uint8_t header[HEADER_BYTES];
    if (!read_at(ser->file, header, sizeof header, 0))
        return false;
    const uint32_t colour = AV_RL32(header + COLOUR), bits = AV_RL32(header + DEPTH);
    ser->width = (int)AV_RL32(header + WIDTH);
    ser->height = (int)AV_RL32(header + HEIGHT);
    if (bits < 1 || bits > 16 || av_image_check_size(ser->width, ser->height, 0, NULL) < 0)
        return false;

    if (colour == COLOUR_RGB)
        ser->format = bits > 8 ? AV_PIX_FMT_RGB48 : AV_PIX_FMT_RGB24;
    else if (colour == COLOUR_BGR)
        ser->format = bits > 8 ? AV_PIX_FMT_BGR48 : AV_PIX_FMT_BGR24;
    else
        ser->format = bits > 8 ? AV_PIX_FMT_GRAY16 : AV_PIX_FMT_GRAY8;
    if (colour >= COLOUR_RGGB && colour <= COLOUR_BGGR)
        ser->mosaic = MOSAIC_RGGB + (colour - COLOUR_RGGB);
    ser->row_bytes = av_image_get_linesize(ser->format, ser->width, 0);
    ser->frame_bytes = (size_t)ser->row_bytes * ser->height;
    ser->pool = av_buffer_pool_init(ser->frame_bytes, NULL);
    count_frames(ser, AV_RL32(header + COUNT));
    const bool is_big_endian = AV_RL32(header + ORDER) != 0;
    if (bits > 8 && ser->count > 0) {
        const Survey survey = survey_frames(ser);
        ser->order =
            find_order(&survey, usual, is_big_endian != (G_BYTE_ORDER == G_BIG_ENDIAN), (int)bits);
        make_levels(ser, (int)bits);
    }
    return true;
}

static AVFrame *read_pixels(const Ser *ser, int64_t index)
{
    AVFrame *pixels = av_frame_alloc();
    pixels->buf[0] = av_buffer_pool_get(ser->pool);
    if (!pixels->buf[0] || !read_frame(ser, index, pixels->buf[0]->data)) {
        av_frame_free(&pixels);
        return NULL;
    }
    pixels->format = ser->format;
    pixels->width = ser->width;
    pixels->height = ser->height;
    pixels->data[0] = pixels->buf[0]->data;
    pixels->linesize[0] = ser->row_bytes;
    uint16_t *samples = (uint16_t *)pixels->data[0];
    for (size_t i = 0; ser->levels && i < ser->frame_bytes / 2; i++)
        samples[i] = ser->levels[samples[i]];
    return pixels;
}

static Frame *next_frame(Source *source)
{
    Ser *ser = (Ser *)source;
    const int64_t index = ser->next++;
    if (index >= ser->count)
        return index == ser->count && ser->is_cut_off ? source_lost_part() : NULL;
    Frame *frame = g_new0(Frame, 1);
    frame->pixels = read_pixels(ser, index);
    frame->mosaic = ser->mosaic;
    frame->order = ser->order;
    frame->progress = (double)ser->next / (double)ser->count;
    return frame;
}

static void close_ser(Source *source)
{
    Ser *ser = (Ser *)source;
    close(ser->file);
    av_buffer_pool_uninit(&ser->pool);
    g_free(ser->levels);
    g_free(ser);
}

Source *ser_open(const char *path, StorageOrder usual, RtError *error)
{
    const int file = open(path, O_RDONLY);
    if (file < 0) {
        rt_fail(error, "cannot read %s: %s", path, g_strerror(errno));
        return NULL;
    }
    Ser *ser = g_new0(Ser, 1);
    ser->source = (Source){next_frame, close_ser};
    ser->file = file;
    if (!read_header(ser, usual))
        ser->is_cut_off = true;
    return &ser->source;
}
