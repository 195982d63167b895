#include "grader/course/submission.h"

#include <string.h>

char *sealed_name(const Exercise *exercise, Part part)
{
    return g_strconcat("grader/sealed/", exercise->path, "/", part_file_name(part), ".sealed",
                       NULL);
}

/* Doing it twice gives the bytes back. */
static void scramble(guchar *bytes, size_t size)
{
    guint32 state = (guint32)size;
    for (size_t i = 0; i < size; i++) {
        state = state * 1664525 + 1013904223;
        bytes[i] ^= state >> 24;
    }
}

char *seal(const char *text)
{
    g_autofree guchar *bytes = (guchar *)g_strdup(text);
    scramble(bytes, strlen(text));
    return g_base64_encode(bytes, strlen(text));
}

char *unseal(const char *sealed)
{
    size_t size = 0;
    g_autofree guchar *bytes = g_base64_decode(sealed, &size);
    scramble(bytes, size);
    return g_strndup((char *)bytes, size);
}
