#include "stacker/output.h"

#include <errno.h>
#include <fitsio.h>
#include <glib/gstdio.h>
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>

typedef struct {
    const char *extensions;
    enum AVCodecID codec;
    enum AVPixelFormat gray, colour;
} Format;

static const Format FORMATS[] = {
    {"png", AV_CODEC_ID_PNG, AV_PIX_FMT_GRAY16BE, AV_PIX_FMT_RGB48BE},
    {"tif,tiff", AV_CODEC_ID_TIFF, AV_PIX_FMT_GRAY16LE, AV_PIX_FMT_RGB48LE},
    {"fit,fits,fts", .codec = AV_CODEC_ID_FITS},
};

static const Format *format_of(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++)
        if (av_match_ext(path, FORMATS[i].extensions))
            return &FORMATS[i];
    return NULL;
}

bool output_check_format(const char *path, RtError *error)
{
    return format_of(path) ||
           rt_fail(error, "the name of the output, %s, must end in .png, .tif or .fits", path);
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool output_is_same_place(const char *a, const char *b)
{
    g_autofree char *first_folder = g_path_get_dirname(a), *second_folder = g_path_get_dirname(b);
    g_autofree char *first_name = g_path_get_basename(a), *second_name = g_path_get_basename(b);
    return g_str_equal(first_name, second_name) && is_same_file(first_folder, second_folder);
}

static bool cannot_write(const char *path, const char *reason, RtError *error)
{
    return rt_fail(error, "cannot write %s: %s", path, reason);
}

bool output_check_place(const char *path, const GPtrArray *inputs, RtError *error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        for (guint i = 0; i < inputs->len; i++)
            if (is_same_file(path, inputs->pdata[i]))
                return cannot_write(path, "it is one of the inputs", error);
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return cannot_write(path, "it is not an ordinary file", error);
        if (g_access(path, W_OK) != 0)
            return cannot_write(path, g_strerror(errno), error);
    }
    /* The same format of name as output_write_bytes will use first. */
    g_autofree char *trial = g_strconcat(path, ".XXXXXX", NULL);
    const int file = g_mkstemp(trial);
    if (file < 0)
        return cannot_write(path, g_strerror(errno), error);
    g_close(file, NULL);
    g_unlink(trial);
    return true;
}

bool output_write_bytes(const void *bytes, size_t count, const char *path, RtError *error)
{
    g_autoptr(GError) failure = NULL;
    return g_file_set_contents(path, bytes, (gssize)count, &failure) ||
           cannot_write(path, failure->message, error);
}

static void fill_frame(AVFrame *frame, const Picture *picture)
{
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(frame->format);
    const bool is_big_endian = layout->flags & AV_PIX_FMT_FLAG_BE;
    for (int y = 0; y < picture->height; y++)
        for (int channel = 0; channel < picture->channels; channel++) {
            const AVComponentDescriptor *part = &layout->comp[channel];
            const uint16_t *from =
                picture->samples + ((size_t)channel * picture->height + y) * picture->width;
            uint16_t *to = (uint16_t *)(frame->data[part->plane] + part->offset +
                                        (ptrdiff_t)y * frame->linesize[part->plane]);
            for (int x = 0, step = part->step / 2; x < picture->width; x++)
                to[x * step] = is_big_endian ? GUINT16_TO_BE(from[x]) : GUINT16_TO_LE(from[x]);
        }
}

static int encode(AVCodecContext *encoder, const Format *format, const Picture *picture,
                  AVPacket *packet)
{
    AVFrame *frame = av_frame_alloc();
    frame->format = encoder->pix_fmt = picture->channels == 1 ? format->gray : format->colour;
    frame->width = encoder->width = picture->width;
    frame->height = encoder->height = picture->height;
    encoder->time_base = (AVRational){1, 1};
    /* The low bits of a stack are noise. Squeezing them takes longer than stacking, and gains
     * little. */
    encoder->compression_level = 0;
    av_opt_set(encoder, "pred", "none", AV_OPT_SEARCH_CHILDREN);
    av_opt_set(encoder, "compression_algo", "raw", AV_OPT_SEARCH_CHILDREN);
    int status = avcodec_open2(encoder, NULL, NULL);
    if (status >= 0 && (status = av_frame_get_buffer(frame, 0)) >= 0) {
        fill_frame(frame, picture);
        if ((status = avcodec_send_frame(encoder, frame)) >= 0)
            status = avcodec_receive_packet(encoder, packet);
    }
    av_frame_free(&frame);
    return status;
}

/* The bottom row comes first, as the standard has it. */
static bool write_fits(const Picture *picture, const char *path, RtError *error)
{
    enum { BLOCK_BYTES = 2880 };
    long sizes[] = {picture->width, picture->height, picture->channels};
    size_t room =
        (sizes[0] * sizes[1] * sizes[2] * sizeof(uint16_t) / BLOCK_BYTES + 2) * BLOCK_BYTES;
    void *bytes = g_malloc0(room);
    fitsfile *file = NULL;
    int status = 0;
    LONGLONG end = 0;
    if (fits_create_memfile(&file, &bytes, &room, BLOCK_BYTES, g_realloc, &status) == 0) {
        fits_create_img(file, USHORT_IMG, picture->channels > 1 ? 3 : 2, sizes, &status);
        fits_write_key_str(file, "ROWORDER", "BOTTOM-UP", NULL, &status);
        /* Without these, FFmpeg would stretch the picture, and refuse one in colour. */
        fits_write_key_lng(file, "DATAMIN", 0, NULL, &status);
        fits_write_key_lng(file, "DATAMAX", UINT16_MAX, NULL, &status);
        if (picture->channels > 1)
            fits_write_key_str(file, "CTYPE3", "RGB", NULL, &status);
        for (long row = 0; row < sizes[1] * sizes[2]; row++) {
            const long from = row - row % sizes[1] + sizes[1] - 1 - row % sizes[1];
            fits_write_img(file, TUSHORT, 1 + row * sizes[0], sizes[0],
                           picture->samples + from * sizes[0], &status);
        }
        fits_get_hduaddrll(file, NULL, NULL, &end, &status);
        fits_close_file(file, &status);
    }
    char reason[FLEN_STATUS];
    fits_get_errstatus(status, reason);
    const bool ok =
        status ? cannot_write(path, reason, error) : output_write_bytes(bytes, end, path, error);
    g_free(bytes);
    return ok;
}

bool output_write_picture(const Picture *picture, const char *path, RtError *error)
{
    const Format *format = format_of(path);
    if (format->codec == AV_CODEC_ID_FITS)
        return write_fits(picture, path, error);
    AVCodecContext *encoder = avcodec_alloc_context3(avcodec_find_encoder(format->codec));
    AVPacket *packet = av_packet_alloc();
    const int status = encode(encoder, format, picture, packet);
    const bool ok = status < 0 ? cannot_write(path, av_err2str(status), error)
                               : output_write_bytes(packet->data, packet->size, path, error);
    av_packet_free(&packet);
    avcodec_free_context(&encoder);
    return ok;
}
