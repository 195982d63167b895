#include "stacker/reader.h"

#include "stacker/inputs.h"
#include "stacker/source.h"

#include <libavutil/imgutils.h>
#include <sys/stat.h>

enum {
    QUEUE_BYTES = 8 << 20,
    LEAST_QUEUED = 4,
    MOST_QUEUED = 256,
    MOST_THREADS = 16,
    DECODER_FRAMES = 8, /* that a decoder keeps to predict from, beside two for each thread */
};

/* A file that is open, or being opened, with its first frame. */
typedef struct {
    const char *path;
    StorageOrder usual;
    GThread *thread;
    Source *source;
    Frame *first;
    RtError error;
} Opening;

struct Reader {
    const GPtrArray *paths;
    StorageOrder usual;
    GThread *thread;

    GMutex lock; /* guards all below */
    GCond changed;
    GQueue frames;
    size_t queued_bytes, most_bytes;
    bool is_stopped, has_ended, has_failed;
    RtError error;
};

static size_t frame_bytes(const Frame *frame)
{
    const AVFrame *pixels = frame->pixels;
    return pixels ? av_image_get_buffer_size(pixels->format, pixels->width, pixels->height, 1) : 0;
}

static guint thread_count(void)
{
    return MIN(g_get_num_processors() + 1, MOST_THREADS);
}

size_t reader_working_bytes(const Frame *frame)
{
    return QUEUE_BYTES + frame_bytes(frame) * (LEAST_QUEUED + DECODER_FRAMES + 2 * thread_count());
}

static bool is_filled_to(const Reader *reader, guint parts, guint of)
{
    const guint length = reader->frames.length;
    return length * of >= MOST_QUEUED * parts ||
           (length * of >= LEAST_QUEUED * parts &&
            reader->queued_bytes * of >= reader->most_bytes * parts);
}

/* Each side sleeps until the queue is half full again: waking for every small frame is slow. */
static bool push(Reader *reader, Frame *frame)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&reader->lock);
    g_queue_push_tail(&reader->frames, frame);
    reader->queued_bytes += frame_bytes(frame);
    if (is_filled_to(reader, 1, 2))
        g_cond_signal(&reader->changed);
    while (is_filled_to(reader, 1, 1) && !reader->is_stopped)
        g_cond_wait(&reader->changed, &reader->lock);
    return !reader->is_stopped;
}

bool reader_next(Reader *reader, Frame **frame, RtError *error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&reader->lock);
    reader->most_bytes = QUEUE_BYTES;
    while (g_queue_is_empty(&reader->frames) && !reader->has_ended)
        g_cond_wait(&reader->changed, &reader->lock);
    *frame = g_queue_pop_head(&reader->frames);
    if (!*frame)
        return !reader->has_failed || rt_fail(error, "%s", reader->error.text);
    reader->queued_bytes -= frame_bytes(*frame);
    if (!is_filled_to(reader, 1, 2))
        g_cond_signal(&reader->changed);
    return true;
}

static void *open_file(void *data)
{
    Opening *opening = data;
    const char *path = opening->path;
    if (ser_recognises(path))
        opening->source = ser_open(path, opening->usual, &opening->error);
    else if (fits_recognises(path))
        opening->source = fits_source_open(path, opening->usual, &opening->error);
    else
        opening->source = video_open(path, &opening->error);
    if (opening->source)
        opening->first = opening->source->next(opening->source);
    return NULL;
}

/* A picture's decoder has no threads, so the next few pictures are decoded side by side. */
static Opening *start_opening(const char *path, StorageOrder usual)
{
    Opening *opening = g_new0(Opening, 1);
    opening->path = path;
    opening->usual = usual;
    if (inputs_is_picture(path))
        opening->thread = g_thread_new("picture", open_file, opening);
    return opening;
}

static void close_opening(void *data)
{
    Opening *opening = data;
    g_clear_pointer(&opening->thread, g_thread_join);
    frame_free(opening->first);
    if (opening->source)
        opening->source->close(opening->source);
    g_free(opening);
}

static double file_bytes(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (double)status.st_size + 1 : 1;
}

/* The file is the part `share` of the input that follows `before`. Returns whether to go on. */
static bool read_file(Reader *reader, Opening *opening, double before, double share)
{
    if (opening->thread)
        g_clear_pointer(&opening->thread, g_thread_join);
    else
        open_file(opening);
    Source *source = opening->source;
    if (!source) {
        G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&reader->lock);
        reader->error = opening->error;
        reader->has_failed = true;
        return false;
    }
    int number = -1;
    for (Frame *frame = g_steal_pointer(&opening->first); frame; frame = source->next(source)) {
        frame->path = opening->path;
        number += frame->number >= 0 && !frame->is_second_field;
        frame->number = frame->number < 0 ? -1 : number;
        frame->progress = before + share * frame->progress;
        if (!push(reader, frame))
            return false;
    }
    return true;
}

static void *read_files(void *data)
{
    Reader *reader = data;
    const GPtrArray *paths = reader->paths;
    double all_bytes = 0, progress = 0;
    for (guint i = 0; i < paths->len; i++)
        all_bytes += file_bytes(paths->pdata[i]);

    GQueue openings = G_QUEUE_INIT;
    bool goes_on = true;
    for (guint i = 0, started = 0; goes_on && i < paths->len; i++) {
        while (started < MIN(paths->len, i + thread_count()))
            g_queue_push_tail(&openings, start_opening(paths->pdata[started++], reader->usual));
        const double share = file_bytes(paths->pdata[i]) / all_bytes;
        goes_on = read_file(reader, g_queue_peek_head(&openings), progress, share);
        close_opening(g_queue_pop_head(&openings));
        progress += share;
    }
    g_queue_clear_full(&openings, close_opening);

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&reader->lock);
    reader->has_ended = true;
    g_cond_signal(&reader->changed);
    return NULL;
}

Reader *reader_start(const GPtrArray *paths, StorageOrder usual, size_t head_start)
{
    Reader *reader = g_new0(Reader, 1);
    reader->paths = paths;
    reader->usual = usual;
    reader->most_bytes = MAX(head_start, QUEUE_BYTES);
    g_mutex_init(&reader->lock);
    g_cond_init(&reader->changed);
    reader->thread = g_thread_new("reader", read_files, reader);
    return reader;
}

void reader_stop(Reader *reader)
{
    g_mutex_lock(&reader->lock);
    reader->is_stopped = true;
    g_cond_signal(&reader->changed);
    g_mutex_unlock(&reader->lock);
    g_thread_join(reader->thread);
    g_queue_clear_full(&reader->frames, (GDestroyNotify)frame_free);
    g_cond_clear(&reader->changed);
    g_mutex_clear(&reader->lock);
    g_free(reader);
}
