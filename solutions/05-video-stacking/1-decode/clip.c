#include "clip.h"

#include "stacker/sample/clip.h"

#include <glib/gstdio.h>
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

enum { SAMPLE_RATE = 8000, SOUND_BYTES = 64 };

static int add_streams(AVFormatContext *file, const AVStream *video)
{
    AVCodecParameters *sound = avformat_new_stream(file, NULL)->codecpar;
    sound->codec_type = AVMEDIA_TYPE_AUDIO;
    sound->codec_id = AV_CODEC_ID_PCM_U8;
    sound->sample_rate = SAMPLE_RATE;
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(59, 24, 100)
    av_channel_layout_default(&sound->ch_layout, 1);
#else
    sound->channels = 1;
#endif
    AVCodecParameters *pictures = avformat_new_stream(file, NULL)->codecpar;
    const int status = avcodec_parameters_copy(pictures, video->codecpar);
    pictures->codec_tag = 0;
    return status;
}

/* Writes the packet to stream 1, and a scrap of sound for the same moment to stream 0. */
static int write_with_sound(AVFormatContext *file, AVPacket *packet, AVRational time_base,
                            int64_t first_dts)
{
    AVPacket *sound = av_packet_alloc();
    int status = av_new_packet(sound, SOUND_BYTES);
    if (status >= 0) {
        memset(sound->data, 'U', SOUND_BYTES);
        sound->pts = sound->dts =
            av_rescale_q(packet->dts - first_dts, time_base, file->streams[0]->time_base);
        status = av_write_frame(file, sound);
    }
    av_packet_free(&sound);
    packet->stream_index = 1;
    av_packet_rescale_ts(packet, time_base, file->streams[1]->time_base);
    return status < 0 ? status : av_write_frame(file, packet);
}

static int add_sound(const char *from, const char *to)
{
    AVFormatContext *input = NULL, *output = NULL;
    AVPacket *packet = av_packet_alloc();
    int status;
    if ((status = avformat_open_input(&input, from, NULL, NULL)) >= 0 &&
        (status = avformat_alloc_output_context2(&output, NULL, "matroska", to)) >= 0 &&
        (status = add_streams(output, input->streams[0])) >= 0 &&
        (status = avio_open(&output->pb, to, AVIO_FLAG_WRITE)) >= 0)
        status = avformat_write_header(output, NULL);
    for (int64_t first_dts = 0; status >= 0 && (status = av_read_frame(input, packet)) >= 0;) {
        first_dts = MIN(first_dts, packet->dts);
        status = write_with_sound(output, packet, input->streams[0]->time_base, first_dts);
        av_packet_unref(packet);
    }
    if (status == AVERROR_EOF)
        status = av_write_trailer(output);
    if (output)
        avio_closep(&output->pb);
    avformat_free_context(output);
    avformat_close_input(&input);
    av_packet_free(&packet);
    return status;
}

static int keep_frames(Clip *clip, AVCodecContext *decoder, const AVPacket *packet)
{
    AVFrame *frame = av_frame_alloc();
    int status = avcodec_send_packet(decoder, packet);
    while (status >= 0 && (status = avcodec_receive_frame(decoder, frame)) >= 0) {
        clip->line_size = frame->linesize[0];
        g_byte_array_append(clip->planes, frame->data[0], frame->linesize[0] * frame->height);
        clip->frames++;
    }
    av_frame_free(&frame);
    return status == AVERROR(EAGAIN) || status == AVERROR_EOF ? 0 : status;
}

/* H.264 fixes every bit of a decoded picture, so any right answer agrees with this one. */
static int decode(Clip *clip, const char *path)
{
    AVFormatContext *file = NULL;
    AVCodecContext *decoder = avcodec_alloc_context3(avcodec_find_decoder(AV_CODEC_ID_H264));
    AVPacket *packet = av_packet_alloc();
    int status;
    if ((status = avformat_open_input(&file, path, NULL, NULL)) >= 0 &&
        (status = avcodec_parameters_to_context(decoder, file->streams[0]->codecpar)) >= 0)
        status = avcodec_open2(decoder, NULL, NULL);
    while (status >= 0 && (status = av_read_frame(file, packet)) >= 0) {
        status = keep_frames(clip, decoder, packet);
        av_packet_unref(packet);
    }
    clip->frames_before_draining = clip->frames;
    if (status == AVERROR_EOF)
        status = keep_frames(clip, decoder, NULL);
    av_packet_free(&packet);
    avcodec_free_context(&decoder);
    avformat_close_input(&file);
    return status;
}

char *clip_make(Clip *clip, const Scene *scene, int frames, bool with_sound)
{
    *clip = (Clip){.planes = g_byte_array_new()};
    av_log_set_level(AV_LOG_QUIET);
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = g_dir_make_tmp("clbook-clip-XXXXXX", &error);
    if (!folder)
        return g_strdup(error->message);
    g_autofree char *silent = g_build_filename(folder, "silent.mp4", NULL);
    g_autofree char *sounding = g_build_filename(folder, "sounding.mkv", NULL);
    int status = 0;
    if (clip_write_h264(scene, &(ClipH264){.frames = frames}, silent, &error) &&
        (status = decode(clip, silent)) >= 0 &&
        (!with_sound || (status = add_sound(silent, sounding)) >= 0))
        g_file_get_contents(with_sound ? sounding : silent, &clip->file, &clip->file_size, &error);
    g_unlink(silent);
    g_unlink(sounding);
    g_rmdir(folder);
    if (status < 0)
        return g_strdup_printf("FFmpeg could not make a clip: %s.", av_err2str(status));
    return error ? g_strdup(error->message) : NULL;
}

void clip_clear(Clip *clip)
{
    g_free(clip->file);
    g_byte_array_unref(clip->planes);
}
