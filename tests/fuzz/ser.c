/* A SER file. */
#include "stacker/source.h"
#include "tests/fuzz/fuzz.h"

#include <libavutil/log.h>

static void read_ser(const char *bytes, size_t size)
{
    av_log_set_level(AV_LOG_QUIET);
    g_autofree char *path = fuzz_file("in.ser", bytes, size);
    RtError error;
    Source *source = ser_open(path, (StorageOrder){0}, &error);
    size_t given = 0;
    for (Frame *frame; (frame = source->next(source)); frame_free(frame)) {
        const AVFrame *pixels = frame->pixels;
        g_assert_true(frame->progress > 0 && frame->progress <= 1);
        g_assert_true(!pixels || (pixels->width > 0 && pixels->height > 0 &&
                                  pixels->linesize[0] >= pixels->width));
        given += pixels ? (size_t)pixels->linesize[0] * pixels->height : 1;
        g_assert_cmpuint(given, <=, size + 1);
    }
    source->close(source);
}

FUZZ_TARGET("ser", read_ser)
