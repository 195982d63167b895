/* Saves the clip, lends a buffer, and has the runner follow what libav allocates for the student.
 */
#include "driver.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <stdio.h>
#include <stdlib.h>

int load_frames(const char *path, cl_command_queue queue, cl_mem frames, size_t room,
                size_t *count);

/* The linker sends calls of `name` to the function defined here; see host_flags in the suite. */
#define CLBOOK_WRAP(type, name, ...)               \
    __typeof__(name) __real_##name, __wrap_##name; \
    type __wrap_##name(__VA_ARGS__)

static void *clbook_followed(void *block, const char *complaint)
{
    clbook_must_free(block, complaint);
    return block;
}

static const char clbook_frame_leak[] =
    "this frame is never freed\nCall av_frame_free on every path. av_frame_unref only empties it.";

CLBOOK_WRAP(AVFrame *, av_frame_alloc, void)
{
    return clbook_followed(__real_av_frame_alloc(), clbook_frame_leak);
}

CLBOOK_WRAP(AVFrame *, av_frame_clone, const AVFrame *frame)
{
    return clbook_followed(__real_av_frame_clone(frame), clbook_frame_leak);
}

CLBOOK_WRAP(AVPacket *, av_packet_alloc, void)
{
    return clbook_followed(__real_av_packet_alloc(),
                           "this packet is never freed\nCall av_packet_free on every path. "
                           "av_packet_unref only empties it.");
}

CLBOOK_WRAP(AVCodecContext *, avcodec_alloc_context3, const AVCodec *codec)
{
    return clbook_followed(__real_avcodec_alloc_context3(codec),
                           "this decoder is never freed\nCall avcodec_free_context on every path.");
}

/* The format is const from FFmpeg 5 on. */
CLBOOK_WRAP(int, avformat_open_input, AVFormatContext **file, const char *url,
            __typeof__(av_find_input_format("")) format, AVDictionary **options)
{
    const int status = __real_avformat_open_input(file, url, format, options);
    clbook_must_free(*file, "this file is never closed\nCall avformat_close_input on every path.");
    return status;
}

CLBOOK_WRAP(int, av_read_frame, AVFormatContext *file, AVPacket *packet)
{
    static long long reads;
    if (reads++ >= clbook_integer("good_reads"))
        return AVERROR(ETIMEDOUT);
    const int status = __real_av_read_frame(file, packet);
    clbook_must_free(status < 0 ? NULL : packet->buf,
                     "the data that this puts in the packet is never freed\nThe next read does not "
                     "free it. Call av_packet_unref after each packet, whatever its stream.");
    return status;
}

CLBOOK_WRAP(int, avcodec_send_packet, AVCodecContext *decoder, const AVPacket *packet)
{
    static int sends;
    if (++sends == 2 && clbook_integer("send_fails"))
        return AVERROR_INVALIDDATA;
    return __real_avcodec_send_packet(decoder, packet);
}

CLBOOK_WRAP(int, avcodec_receive_frame, AVCodecContext *decoder, AVFrame *frame)
{
    static int frames;
    const int status = __real_avcodec_receive_frame(decoder, frame);
    if (status < 0 || ++frames != 2 || !clbook_integer("receive_fails"))
        return status;
    av_frame_unref(frame);
    return AVERROR_INVALIDDATA;
}

long clbook_drive(void)
{
    char path[] = "clip-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "wb");
    fwrite(clbook_pointer("file"), 1, clbook_integer("file_size"), file);
    fclose(file);

    cl_device_id device = clbook_device();
    const size_t room = clbook_integer("room"), bytes = room * clbook_integer("frame_size");
    void *contents = clbook_pointer("frames");
    clbook_own_calls(1);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem frames = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
    clEnqueueWriteBuffer(queue, frames, CL_TRUE, 0, bytes, contents, 0, NULL, NULL);
    clbook_own_calls(0);
    const int error = load_frames(path, queue, frames, room, clbook_pointer("count"));
    clbook_own_calls(1);
    if (error == 0)
        clEnqueueReadBuffer(queue, frames, CL_TRUE, 0, bytes, contents, 0, NULL, NULL);
    clReleaseMemObject(frames);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    remove(path);
    return error;
}
