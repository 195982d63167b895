#include "grader/suite/bitmap.h"

#include <math.h>

enum { FILE_HEADER_BYTES = 14, INFO_HEADER_BYTES = 40, PIXEL_BITS = 32, MAGENTA = 0xFF00FF };

static void append_words(GString *file, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        g_string_append_len(file, (const char *)&(uint32_t){GUINT32_TO_LE(words[i])}, 4);
}

void bitmap_append(GString *file, const uint32_t *pixels, size_t width, size_t height)
{
    const uint32_t start = FILE_HEADER_BYTES + INFO_HEADER_BYTES;
    const uint32_t size = start + sizeof *pixels * width * height, one_plane = 1 | PIXEL_BITS << 16;
    const uint32_t header[3 + INFO_HEADER_BYTES / 4] = {size,  0,      start,    INFO_HEADER_BYTES,
                                                        width, height, one_plane};
    g_string_append(file, "BM");
    append_words(file, header, G_N_ELEMENTS(header));
    /* The format starts with the bottom row. */
    for (size_t y = height; y-- > 0;)
        append_words(file, pixels + y * width, width);
}

uint32_t bitmap_grey(double level)
{
    return isnan(level) ? MAGENTA : 0x010101 * (uint32_t)lround(CLAMP(level, 0, 255));
}
