/* Decodes a video or a picture with libavcodec, and leaves out what is damaged. */
#include "stacker/container.h"
#include "stacker/damage.h"
#include "stacker/fields.h"
#include "stacker/inputs.h"
#include "stacker/source.h"

enum { MOST_HELD_FRAMES = 16 };

typedef struct {
    Source source;
    Container container;
    AVCodecContext *decoder;
    AVPacket *packet;
    GQueue ready;
    /* B-frames are shown before a frame that they are built on, and wait here for its verdict. */
    GQueue held;
    bool is_tainted; /* frames are being built on a damaged one */
    bool has_frames, has_ended;
} Video;

static void release_held(Video *video)
{
    for (Frame *frame; (frame = g_queue_pop_head(&video->held));) {
        if (video->is_tainted)
            av_frame_free(&frame->pixels);
        g_queue_push_tail(&video->ready, frame);
    }
}

/* Takes over `pixels`, or counts a frame that could not be decoded at all if that is NULL. */
static void accept(Video *video, AVFrame *pixels)
{
    Frame *frame = g_new0(Frame, 1);
    frame->pixels = pixels;
    frame->progress = container_progress(&video->container);
    const AVFrameSideData *matrix =
        pixels ? av_frame_get_side_data(pixels, AV_FRAME_DATA_DISPLAYMATRIX) : NULL;
    frame->orientation = matrix ? orientation_from_matrix((const int32_t *)matrix->data)
                                : video->container.orientation;
    video->has_frames = true;
    g_queue_push_tail(&video->held, frame);

    const bool is_damaged = !pixels || damage_in_frame(pixels);
    const enum AVPictureType type = pixels ? pixels->pict_type : AV_PICTURE_TYPE_NONE;
    if (type == AV_PICTURE_TYPE_B) {
        if (is_damaged || video->is_tainted)
            av_frame_free(&frame->pixels);
        if (video->held.length < MOST_HELD_FRAMES)
            return;
    } else {
        const bool is_predicted = type == AV_PICTURE_TYPE_P || type == AV_PICTURE_TYPE_S;
        video->is_tainted = is_damaged || (video->is_tainted && is_predicted);
    }
    release_held(video);
}

/* Sends one packet, or at the end of the file drains the decoder, and takes what comes out. */
static void decode_more(Video *video)
{
    video->has_ended = !container_read(&video->container, video->packet);
    if (avcodec_send_packet(video->decoder, video->has_ended ? NULL : video->packet) < 0)
        accept(video, NULL);
    av_packet_unref(video->packet);
    for (int failures = 0; failures < MOST_HELD_FRAMES;) {
        AVFrame *pixels = av_frame_alloc();
        const int status = avcodec_receive_frame(video->decoder, pixels);
        if (status < 0)
            av_frame_free(&pixels);
        if (status == AVERROR(EAGAIN) || status == AVERROR_EOF)
            break;
        failures += status < 0;
        accept(video, pixels);
    }
}

static void end(Video *video)
{
    video->has_ended = true;
    release_held(video);
    if (video->container.is_damaged || !video->has_frames)
        g_queue_push_tail(&video->ready, source_lost_part());
}

/* Leaves the first field of an interlaced frame in its place, and queues the second. */
static void split_fields(Video *video, Frame *frame)
{
    AVFrame *fields[2];
    if (!frame->pixels || frame->is_second_field || !fields_split(frame->pixels, fields))
        return;
    Frame *second = g_memdup2(frame, sizeof *frame);
    av_frame_free(&frame->pixels);
    frame->pixels = fields[0];
    second->pixels = fields[1];
    second->is_second_field = true;
    g_queue_push_head(&video->ready, second);
}

static Frame *next_frame(Source *source)
{
    Video *video = (Video *)source;
    while (g_queue_is_empty(&video->ready) && !video->has_ended) {
        decode_more(video);
        if (video->has_ended)
            end(video);
    }
    Frame *frame = g_queue_pop_head(&video->ready);
    if (frame)
        split_fields(video, frame);
    return frame;
}

static void close_video(Source *source)
{
    Video *video = (Video *)source;
    g_queue_clear_full(&video->ready, (GDestroyNotify)frame_free);
    g_queue_clear_full(&video->held, (GDestroyNotify)frame_free);
    av_packet_free(&video->packet);
    avcodec_free_context(&video->decoder);
    container_clear(&video->container);
    g_free(video);
}

static bool open_decoder(Video *video, const char *path, RtError *error)
{
    const AVStream *stream = video->container.stream;
    const AVCodec *codec = avcodec_find_decoder(stream->codecpar->codec_id);
    if (!codec)
        return rt_fail(error, "cannot decode %s: this FFmpeg has no decoder for its codec (%s)",
                       path, avcodec_get_name(stream->codecpar->codec_id));
    AVCodecContext *decoder = video->decoder = avcodec_alloc_context3(codec);
    int status = avcodec_parameters_to_context(decoder, stream->codecpar);
    decoder->pkt_timebase = stream->time_base;
    decoder->thread_count = inputs_is_picture(path) ? 1 : 0;
    decoder->flags |= AV_CODEC_FLAG_UNALIGNED; /* crop exactly, on the left too */
    damage_watch_decoder(decoder);
    if (status >= 0)
        status = avcodec_open2(decoder, codec, NULL);
    return status >= 0 || rt_fail(error, "cannot decode %s: %s", path, av_err2str(status));
}

Source *video_open(const char *path, RtError *error)
{
    Video *video = g_new0(Video, 1);
    video->source = (Source){next_frame, close_video};
    video->packet = av_packet_alloc();
    if (!container_open(&video->container, path, error) ||
        (video->container.file && !open_decoder(video, path, error))) {
        close_video(&video->source);
        return NULL;
    }
    if (!video->container.file)
        end(video);
    return &video->source;
}
