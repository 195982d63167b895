/* Decodes the video in the file `path`, and copies each frame's luma plane into the buffer
 * `frames`, in the order of showing: frame after frame and row after row, with no padding. The
 * buffer has room for `room` frames; of a longer video, the first `room` are wanted. On success,
 * sets *count to the number copied.
 *
 * Frees all that it made on every path, and returns 0 or the first error, be it libav's or
 * OpenCL's.
 *
 * Assumes: the video is 8-bit YUV of one size. The file may hold other streams, such as sound. */
#include <CL/cl.h>
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

typedef struct {
    AVFormatContext *file;
    int stream; /* the index of the video among the file's streams */
    AVCodecContext *decoder;
    AVPacket *packet;
    AVFrame *frame;
} Video;

/* Where the frames go, and how many are there so far. */
typedef struct {
    cl_command_queue queue;
    cl_mem buffer;
    size_t room, count;
} Store;

/* Call video_close even if this fails. */
static int video_open(Video *video, const char *path)
{
    *video = (Video){0};
    int error = avformat_open_input(&video->file, path, NULL, NULL);
    if (error >= 0)
        error = avformat_find_stream_info(video->file, NULL);
    if (error < 0)
        return error;
    video->stream = av_find_best_stream(video->file, AVMEDIA_TYPE_VIDEO, -1, -1, NULL, 0);
    if (video->stream < 0)
        return video->stream;

    const AVCodecParameters *parameters = video->file->streams[video->stream]->codecpar;
    const AVCodec *codec = avcodec_find_decoder(parameters->codec_id);
    if (!codec)
        return AVERROR_DECODER_NOT_FOUND;
    video->decoder = avcodec_alloc_context3(codec);
    video->packet = av_packet_alloc();
    video->frame = av_frame_alloc();
    if (!video->decoder || !video->packet || !video->frame)
        return AVERROR(ENOMEM);
    error = avcodec_parameters_to_context(video->decoder, parameters);
    return error < 0 ? error : avcodec_open2(video->decoder, codec, NULL);
}

static void video_close(Video *video)
{
    av_frame_free(&video->frame);
    av_packet_free(&video->packet);
    avcodec_free_context(&video->decoder);
    avformat_close_input(&video->file);
}

static cl_int store_frame(Store *store, const AVFrame *frame)
{
    /* TASK: Copy the frame's luma plane to its place in the buffer, and count it. */
    //- return CL_SUCCESS;
    const size_t width = frame->width, height = frame->height;
    const size_t to[3] = {0, 0, store->count}, from[3] = {0, 0, 0}, region[3] = {width, height, 1};
    /* It blocks, because the decoder will use the frame's memory again. */
    const cl_int error = clEnqueueWriteBufferRect(store->queue, store->buffer, CL_TRUE, to, from,
                                                  region, width, width * height, frame->linesize[0],
                                                  0, frame->data[0], 0, NULL, NULL);
    if (error == CL_SUCCESS)
        store->count++;
    return error;
    /* END TASK */
}

static int decode_packet(Video *video, const AVPacket *packet, Store *store)
{
    /* TASK: Send the packet, and store each frame that the decoder then has ready, while there is
     * room. Return 0 unless something has really gone wrong. */
    //- return store_frame(store, video->frame);
    int error = avcodec_send_packet(video->decoder, packet);
    while (error == 0 && store->count < store->room) {
        error = avcodec_receive_frame(video->decoder, video->frame);
        if (error == AVERROR(EAGAIN) || error == AVERROR_EOF)
            return 0;
        if (error == 0)
            error = store_frame(store, video->frame);
    }
    return error;
    /* END TASK */
}

static int decode_file(Video *video, Store *store)
{
    /* TASK: Decode the video's packets until the store is full, or the last frame is in it. */
    //- return decode_packet(video, video->packet, store);
    int error = 0;
    while (error == 0 && store->count < store->room) {
        error = av_read_frame(video->file, video->packet);
        if (error == AVERROR_EOF)
            return decode_packet(video, NULL, store); /* drains the decoder */
        if (error == 0 && video->packet->stream_index == video->stream)
            error = decode_packet(video, video->packet, store);
        av_packet_unref(video->packet);
    }
    return error;
    /* END TASK */
}

int load_frames(const char *path, cl_command_queue queue, cl_mem frames, size_t room, size_t *count)
{
    Store store = {queue, frames, room, 0};
    Video video;
    int error = video_open(&video, path);
    if (error == 0)
        error = decode_file(&video, &store);
    video_close(&video);
    *count = store.count;
    return error;
}
