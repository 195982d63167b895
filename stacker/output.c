#include "stacker/output.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>

typedef struct {
    const char *extensions;
    enum AVCodecID codec;
    enum AVPixelFormat gray, colour;
    const char *muxer; /* if the encoder does not write a whole file */
} Format;

static const Format FORMATS[] = {
    {"png", AV_CODEC_ID_PNG, AV_PIX_FMT_GRAY16BE, AV_PIX_FMT_RGB48BE, NULL},
    {"tif,tiff", AV_CODEC_ID_TIFF, AV_PIX_FMT_GRAY16LE, AV_PIX_FMT_RGB48LE, NULL},
    {"fit,fits,fts", AV_CODEC_ID_FITS, AV_PIX_FMT_GRAY16BE, AV_PIX_FMT_GBRP16BE, "fits"},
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

/* Replaces the packet with a whole file that holds it. */
static int wrap(const AVCodecContext *encoder, const char *muxer, AVPacket *packet)
{
    AVFormatContext *file = NULL;
    int status = avformat_alloc_output_context2(&file, NULL, muxer, NULL);
    if (status >= 0 && (status = avio_open_dyn_buf(&file->pb)) >= 0) {
        status =
            avcodec_parameters_from_context(avformat_new_stream(file, NULL)->codecpar, encoder);
        packet->pts = packet->dts = 0;
        if (status >= 0 && (status = avformat_write_header(file, NULL)) >= 0 &&
            (status = av_write_frame(file, packet)) >= 0)
            status = av_write_trailer(file);
        uint8_t *bytes;
        const int count = avio_close_dyn_buf(file->pb, &bytes);
        av_packet_unref(packet);
        if (status < 0 || (status = av_packet_from_data(packet, bytes, count)) < 0)
            av_free(bytes);
    }
    avformat_free_context(file);
    return status;
}

bool output_write_picture(const Picture *picture, const char *path, RtError *error)
{
    const Format *format = format_of(path);
    AVCodecContext *encoder = avcodec_alloc_context3(avcodec_find_encoder(format->codec));
    AVPacket *packet = av_packet_alloc();
    int status = encode(encoder, format, picture, packet);
    if (status >= 0 && format->muxer)
        status = wrap(encoder, format->muxer, packet);
    const bool ok = status < 0 ? cannot_write(path, av_err2str(status), error)
                               : output_write_bytes(packet->data, packet->size, path, error);
    av_packet_free(&packet);
    avcodec_free_context(&encoder);
    return ok;
}
