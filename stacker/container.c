#include "stacker/container.h"

#include "stacker/damage.h"
#include "stacker/fits.h"
#include "stacker/inputs.h"

#include <libavutil/avstring.h>

/* FFmpeg 5 made formats constant, and put a stream's index behind functions. */
#if LIBAVFORMAT_VERSION_MAJOR >= 59
typedef const AVInputFormat InputFormat;

static const AVIndexEntry *last_index_entry(AVStream *stream)
{
    return avformat_index_get_entry(stream, avformat_index_get_entries_count(stream) - 1);
}
#else
typedef AVInputFormat InputFormat;

static const AVIndexEntry *last_index_entry(AVStream *stream)
{
    return stream->nb_index_entries ? &stream->index_entries[stream->nb_index_entries - 1] : NULL;
}
#endif

static int refuse_to_open(AVFormatContext *file, AVIOContext **io, const char *url, int flags,
                          AVDictionary **options)
{
    (void)file, (void)io, (void)url, (void)flags, (void)options;
    return AVERROR(EPERM);
}

static bool is_playlist(const AVInputFormat *format)
{
    return av_match_name(format->name, "hls,dash,concat,sdp,imf,avisynth,vapoursynth");
}

/* By the contents; only a still picture's name may count too, as some have no signature. */
static InputFormat *recognise(AVIOContext *io, const char *path)
{
    InputFormat *format = NULL;
    g_autofree char *name =
        inputs_is_picture(path) ? g_strconcat("picture", strrchr(path, '.'), NULL) : g_strdup("");
    const int score = av_probe_input_buffer2(io, &format, name, NULL, 0, 0);
    return score > AVPROBE_SCORE_RETRY / 4 ? format : NULL;
}

static bool open_demuxer(Container *container, InputFormat *format, const char *path)
{
    container->file = avformat_alloc_context();
    container->file->pb = container->io;
    container->file->io_open = refuse_to_open;
    /* A demuxer that goes round io_open still needs a protocol, and there is none of this name. */
    AVDictionary *options = NULL;
    av_dict_set(&options, "protocol_whitelist", "none", 0);
    av_dict_set(&options, "pattern_type", "none", 0);
    g_autofree char *url = g_strconcat("file:", path, NULL);
    const int status = avformat_open_input(&container->file, url, format, &options);
    av_dict_free(&options);
    return status >= 0;
}

/* The largest real video: not a cover picture or a preview. */
static AVStream *find_video(const AVFormatContext *file)
{
    AVStream *best = NULL;
    for (unsigned i = 0; i < file->nb_streams; i++) {
        AVStream *stream = file->streams[i];
        const AVCodecParameters *codec = stream->codecpar;
        if (codec->codec_type == AVMEDIA_TYPE_VIDEO && codec->codec_id != AV_CODEC_ID_ANSI &&
            !(stream->disposition & AV_DISPOSITION_ATTACHED_PIC) &&
            (!best || codec->width > best->codecpar->width))
            best = stream;
    }
    return best;
}

static Orientation stream_orientation(const AVStream *stream)
{
#if LIBAVFORMAT_VERSION_INT >= AV_VERSION_INT(60, 15, 100)
    const AVPacketSideData *side =
        av_packet_side_data_get(stream->codecpar->coded_side_data,
                                stream->codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    const void *matrix = side ? side->data : NULL;
#else
    const void *matrix = av_stream_get_side_data(stream, AV_PKT_DATA_DISPLAYMATRIX, NULL);
#endif
    return matrix ? orientation_from_matrix(matrix) : (Orientation){0};
}

static bool choose_stream(Container *container)
{
    AVFormatContext *file = container->file;
    container->stream = find_video(file);
    /* This decodes frames only to throw them away, so it is for files that do not list their
     * streams. */
    if (!container->stream || container->stream->codecpar->codec_id == AV_CODEC_ID_NONE) {
        avformat_find_stream_info(file, NULL);
        container->stream = find_video(file);
    }
    if (!container->stream)
        return false;
    for (unsigned i = 0; i < file->nb_streams; i++)
        file->streams[i]->discard =
            file->streams[i] == container->stream ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
    container->orientation = stream_orientation(container->stream);
    damage_watch_file(file, &container->is_damaged);
    return true;
}

bool container_open(Container *container, const char *path, RtError *error)
{
    g_autofree char *url = g_strconcat("file:", path, NULL);
    const int status = avio_open(&container->io, url, AVIO_FLAG_READ);
    if (status < 0)
        return rt_fail(error, "cannot read %s: %s", path, av_err2str(status));

    InputFormat *format = recognise(container->io, path);
    if (format && is_playlist(format))
        return rt_fail(error, "%s is a playlist, not a video. Name the video files themselves",
                       path);
    if (!format && !inputs_is_picture(path) && avio_size(container->io) != 0)
        return rt_fail(error, "%s has no video: it is not in any format that FFmpeg knows", path);
    if (!format || !open_demuxer(container, format, path)) {
        container->is_damaged = true;
        return true;
    }
    return choose_stream(container) || rt_fail(error, "%s has no video", path);
}

void container_clear(Container *container)
{
    avformat_close_input(&container->file);
    avio_closep(&container->io);
}

/* Whether the file's index, or an AVI's own length, promises more than is there. */
static bool ends_early(const Container *container)
{
    const int64_t size = avio_size(container->io);
    const AVIndexEntry *last = last_index_entry(container->stream);
    if (last && last->pos + last->size > size)
        return true;
    return av_match_name("avi", container->file->iformat->name) &&
           avio_seek(container->io, 4, SEEK_SET) >= 0 &&
           avio_rl32(container->io) + INT64_C(8) > size;
}

bool container_read(Container *container, AVPacket *packet)
{
    int status;
    while ((status = av_read_frame(container->file, packet)) >= 0) {
        const bool is_cut_off = packet->flags & AV_PKT_FLAG_CORRUPT && avio_feof(container->io);
        container->is_damaged |= is_cut_off;
        /* An empty packet is a frame that the camera dropped. */
        if (packet->stream_index == container->stream->index && packet->size > 0 && !is_cut_off) {
            if (container->stream->codecpar->codec_id == AV_CODEC_ID_FITS)
                fits_state_full_range(packet);
            return true;
        }
        av_packet_unref(packet);
    }
    container->is_damaged |= status != AVERROR_EOF || ends_early(container);
    return false;
}

double container_progress(const Container *container)
{
    return MIN(1, (double)avio_tell(container->io) / (double)MAX(1, avio_size(container->io)));
}
