#include "grader/runner/host.h"

typedef struct {
    FILE *file;
    char *text;
    size_t length, room;
} Stream;

static GSList *open_streams;

static void put(Stream *stream, char character)
{
    if (stream->length + 1 < stream->room)
        stream->text[stream->length++] = character;
    stream->text[stream->length] = '\0';
}

static ssize_t on_write(void *stream, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        /* A printed NUL would hide all that follows, so it is spelt as terminals spell it. */
        if (!bytes[i])
            put(stream, '^');
        put(stream, bytes[i] ? bytes[i] : '@');
    }
    return (ssize_t)size;
}

static int on_close(void *stream)
{
    open_streams = g_slist_remove(open_streams, stream);
    g_free(stream);
    return 0;
}

FILE *stream_open(char *text, size_t room)
{
    Stream *stream = g_new(Stream, 1);
    *stream = (Stream){.text = text, .room = room};
    text[0] = '\0';
    stream->file =
        fopencookie(stream, "w", (cookie_io_functions_t){.write = on_write, .close = on_close});
    setvbuf(stream->file, NULL, _IONBF, 0);
    open_streams = g_slist_prepend(open_streams, stream);
    return stream->file;
}

void streams_close(void)
{
    while (open_streams)
        fclose(((Stream *)open_streams->data)->file);
}
