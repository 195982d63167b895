#include "grader/suite.h"
#include "clip.h"

#include <libavutil/avutil.h>

#define CLIP(width, height, frames, room, ...) SHAPE(width, height, frames, room, __VA_ARGS__)

enum { SILENT, WITH_SOUND, READ_FAILS, SEND_FAILS, RECEIVE_FAILS };

static void expect_count(Case *test, const Clip *clip)
{
    const size_t room = test->shape.local, ready = clip->frames_before_draining;
    Array *count = case_output(test, "count", ULONG, LIST(1));
    array_expect(count, 0, MIN(clip->frames, room), 0);
    array_expect(case_mistake(test, count,
                              "The last frames are still inside the decoder, which holds some back "
                              "to put them in order. At the end of the file, drain it: send NULL "
                              "for a packet, and receive until AVERROR_EOF."),
                 0, ready, 0);
    array_expect(case_mistake(test, count,
                              "Only one frame is taken when the decoder is drained, and it holds "
                              "more. After each send, receive in a loop."),
                 0, ready + 1, 0);
}

static void expect_frames(Case *test, const Clip *clip)
{
    const size_t width = test->shape.x, height = test->shape.y, room = test->shape.local;
    Array *frames = case_in_out(test, "frames", UCHAR, GRID(width, height * room), 1, 1);
    Array *sheared = case_mistake(
        test, frames,
        "Each frame's first row is right, and the rest have slid. The decoder pads its rows: row y "
        "starts at data[0] + y * linesize[0], which is more than y * width.");
    for (size_t row = 0; row < MIN(clip->frames, room) * height; row++) {
        const uint8_t *plane = clip->planes->data + row / height * height * clip->line_size;
        for (size_t x = 0, y = row % height; x < width; x++) {
            array_expect(frames, row * width + x, plane[y * clip->line_size + x], 0);
            if ((y * width + x) % clip->line_size < width)
                array_expect(sheared, row * width + x, plane[y * width + x], 0);
        }
    }
}

static void expect_failure(Case *test)
{
    const Shape shape = test->shape;
    if (shape.variant == READ_FAILS) {
        case_label(test, "a file that cannot be read after %zu packets", shape.z - 1);
        test->advice =
            "Of av_read_frame's errors, only AVERROR_EOF is the end of the file. Return any "
            "other, or the caller takes a part of the video for the whole.";
        test->expected_result = AVERROR(ETIMEDOUT);
    } else {
        case_label(test, "a clip on which avcodec_%s fails once",
                   shape.variant == SEND_FAILS ? "send_packet" : "receive_frame");
        test->advice = "Of the decoder's errors, only AVERROR(EAGAIN) and AVERROR_EOF are "
                       "harmless. Return any other, or a frame goes missing and nobody knows.";
        test->expected_result = AVERROR_INVALIDDATA;
    }
    case_scratch(test, "count", ULONG, LIST(1));
    case_scratch(test, "frames", UCHAR, GRID(shape.x, shape.y * shape.local));
}

static void make_case(Case *test)
{
    const Shape shape = test->shape;
    case_label(test, "a clip of %zu frames of %zu x %zu%s, and room for %zu", shape.z, shape.x,
               shape.y, shape.variant == WITH_SOUND ? " with sound" : "", shape.local);
    if (shape.variant == WITH_SOUND)
        test->advice = "In this file the video is not the only stream, nor the first, and the "
                       "header does not say how many frames there are. Look at each packet's "
                       "stream_index, and read until AVERROR_EOF.";
    if (2 * shape.local < shape.z)
        test->advice = "This clip is far longer than the buffer. Stop reading once that is full: a "
                       "decoder whose frames are not taken refuses more packets.";
    else if (shape.local < shape.z)
        test->advice = "This clip is longer than the buffer, which fills while the decoder is "
                       "being drained. Look at the room before each frame, not each packet.";
    Scene *scene = scene_new(&(SceneSpec){(int)shape.x, (int)shape.y, g_rand_int(test->random),
                                          .noise = 12, .jitter = 3});
    g_auto(Clip) clip;
    test->trouble = clip_make(&clip, scene, (int)shape.z, shape.variant == WITH_SOUND);
    scene_free(scene);
    if (test->trouble)
        return;
    memcpy(case_input(test, "file", UCHAR, LIST(clip.file_size), 0, 0)->data, clip.file,
           clip.file_size);
    if (shape.variant >= READ_FAILS) {
        expect_failure(test);
    } else {
        expect_count(test, &clip);
        expect_frames(test, &clip);
    }
    case_scalar(test, "good_reads", UINT, shape.variant == READ_FAILS ? shape.z - 1 : UINT32_MAX);
    case_scalar(test, "send_fails", INT, shape.variant == SEND_FAILS);
    case_scalar(test, "receive_fails", INT, shape.variant == RECEIVE_FAILS);
    case_scalar(test, "file_size", ULONG, clip.file_size);
    case_scalar(test, "frame_size", ULONG, shape.x * shape.y);
    case_scalar(test, "room", ULONG, shape.local);
}

static char *draw_frames(const Outcome *outcome, GString *file)
{
    enum { COLUMNS = 4 };
    const Shape shape = outcome_case(outcome)->shape;
    const uint8_t *frames = outcome_values(outcome, "frames");
    const size_t width = COLUMNS * shape.x, height = shape.z / COLUMNS * shape.y;
    g_autofree uint32_t *picture = g_new(uint32_t, width * height);
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            const size_t row = (y / shape.y * COLUMNS + x / shape.x) * shape.y + y % shape.y;
            picture[y * width + x] = bitmap_grey(frames[row * shape.x + x % shape.x]);
        }
    }
    bitmap_append(file, picture, width, height);
    return g_strdup_printf("It shows what your code left in the buffer for a clip of %zu frames, "
                           "%d to a row. Each should be a noisy, cratered landscape; a black one "
                           "never arrived.",
                           shape.z, COLUMNS);
}

static const char *name_libav_error(int code)
{
    switch (code) {
    case AVERROR(EAGAIN):
        return "AVERROR(EAGAIN): the decoder wants you to send, if you were receiving, or to "
               "receive, if you were sending. It is not equal to a bare EAGAIN";
    case AVERROR_EOF:
        return "AVERROR_EOF, which only marks the end of the packets or the frames";
    case AVERROR_INVALIDDATA:
        return "AVERROR_INVALIDDATA: the decoder cannot make sense of a packet";
    case AVERROR(ETIMEDOUT):
        return "AVERROR(ETIMEDOUT)";
    case AVERROR(EINVAL):
        return "AVERROR(EINVAL): libav refused an argument";
    default:
        return NULL;
    }
}

static const Wording warnings[] = {
    {"[=!]= *EAGAIN\\b|\\bEAGAIN *[=!]=|\\bcase +EAGAIN\\b", false,
     "libav never returns a bare EAGAIN",
     "EAGAIN is positive, and libav's errors are negative. Compare with AVERROR(EAGAIN)."},
    {0},
};

#define WRAP(name) " -Wl,--wrap=" #name

const ExerciseSuite suite = {
    .make_case = make_case,
    .small =
        SHAPES(CLIP(34, 18, 5, 20), CLIP(18, 16, 4, 4), CLIP(50, 22, 14, 16), CLIP(34, 18, 9, 8),
               CLIP(64, 32, 7, 9, .variant = WITH_SOUND), CLIP(18, 16, 14, 3), CLIP(260, 258, 2, 2),
               CLIP(18, 16, 5, 5, .variant = READ_FAILS), CLIP(18, 16, 3, 3, .variant = SEND_FAILS),
               CLIP(18, 16, 3, 3, .variant = RECEIVE_FAILS)),
    .prototype = "int load_frames(const char *path, cl_command_queue queue, cl_mem frames, "
                 "size_t room, size_t *count)",
    .host_flags = LIBAV_FLAGS WRAP(avformat_open_input) WRAP(avcodec_alloc_context3)
        WRAP(av_packet_alloc) WRAP(av_frame_alloc) WRAP(av_frame_clone) WRAP(av_read_frame)
            WRAP(avcodec_send_packet) WRAP(avcodec_receive_frame),
    .host_warnings = warnings,
    .error_name = name_libav_error,
    .demo = {"bmp", CLIP(200, 150, 8, 8), draw_frames},
};
