#include "stacker/fields.h"

#include <glib.h>
#include <libavutil/imgutils.h>
#include <libavutil/pixdesc.h>

enum { COMB_ROWS = 10, COMB_COLUMN_STEP = 7, COMB_RATIO = 2 };

#ifdef AV_FRAME_FLAG_INTERLACED
#define IS_INTERLACED(frame) ((frame)->flags & AV_FRAME_FLAG_INTERLACED)
#define IS_TOP_FIRST(frame) ((frame)->flags & AV_FRAME_FLAG_TOP_FIELD_FIRST)
#else
#define IS_INTERLACED(frame) ((frame)->interlaced_frame)
#define IS_TOP_FIRST(frame) ((frame)->top_field_first)
#endif

/* One plane, as bytes or as 16-bit words. */
typedef struct {
    uint8_t *data;
    ptrdiff_t row_bytes;
    int width, height, bits;
} Rows;

static Rows rows_of(const AVFrame *pixels, int plane)
{
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(pixels->format);
    const int bits = layout->comp[0].depth + layout->comp[0].shift;
    const int shrink = plane == 1 || plane == 2 ? layout->log2_chroma_h : 0;
    return (Rows){pixels->data[plane], pixels->linesize[plane],
                  av_image_get_linesize(pixels->format, pixels->width, plane) / (bits > 8 ? 2 : 1),
                  AV_CEIL_RSHIFT(pixels->height, shrink), bits};
}

static int sample_at(const Rows *rows, int x, int y)
{
    const uint8_t *row = rows->data + y * rows->row_bytes;
    return rows->bits > 8 ? ((const uint16_t *)row)[x] : row[x];
}

/* Motion puts its energy at a period of exactly two rows. Detail and noise have as much at the
 * period beside it, which changes its sign half way down. */
static bool is_combed(const Rows *rows)
{
    double comb = 0, beside = 0;
    for (int top = 0; top + COMB_ROWS <= rows->height; top += COMB_ROWS)
        for (int x = 0; x < rows->width; x += COMB_COLUMN_STEP) {
            double halves[2] = {0, 0};
            for (int y = top + 1; y < top + COMB_ROWS - 1; y++) {
                const int curve = 2 * sample_at(rows, x, y) - sample_at(rows, x, y - 1) -
                                  sample_at(rows, x, y + 1);
                halves[y - top >= COMB_ROWS / 2] += y % 2 ? curve : -curve;
            }
            comb += (halves[0] + halves[1]) * (halves[0] + halves[1]);
            beside += (halves[0] - halves[1]) * (halves[0] - halves[1]);
        }
    return comb > COMB_RATIO * beside;
}

/* Replaces every second row, from `first` on, by a cubic through the rows of the other field. */
static void interpolate_rows(const Rows *rows, int first)
{
    const int top = 1 - first, bottom = rows->height - 1;
    const int last = bottom - (bottom - top) % 2, white = (1 << rows->bits) - 1;
    for (int y = first; y < rows->height; y += 2) {
        const int far_above = MAX(y - 3, top), above = MAX(y - 1, top);
        const int below = MIN(y + 1, last), far_below = MIN(y + 3, last);
        uint8_t *row = rows->data + y * rows->row_bytes;
        for (int x = 0; x < rows->width; x++) {
            const int sum = 9 * (sample_at(rows, x, above) + sample_at(rows, x, below)) -
                            sample_at(rows, x, far_above) - sample_at(rows, x, far_below);
            /* Halves go up and down in turn, or the stack would brighten. */
            const int value = CLAMP((sum + 7 + (x & 1)) >> 4, 0, white);
            if (rows->bits > 8)
                ((uint16_t *)row)[x] = (uint16_t)value;
            else
                row[x] = (uint8_t)value;
        }
    }
}

static AVFrame *whole_field(const AVFrame *pixels, bool is_top)
{
    AVFrame *field = av_frame_clone(pixels);
    if (!field || av_frame_make_writable(field) < 0)
        g_error("out of memory");
    for (int plane = 0; plane < av_pix_fmt_count_planes(field->format); plane++) {
        const Rows rows = rows_of(field, plane);
        interpolate_rows(&rows, is_top);
    }
    return field;
}

bool fields_split(const AVFrame *pixels, AVFrame *fields[2])
{
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(pixels->format);
    const uint64_t unfit = AV_PIX_FMT_FLAG_BE | AV_PIX_FMT_FLAG_PAL | AV_PIX_FMT_FLAG_BAYER;
    const Rows luma = rows_of(pixels, 0);
    if (!IS_INTERLACED(pixels) || layout->flags & unfit || layout->comp[0].depth < 8 ||
        luma.bits > 16 || !is_combed(&luma))
        return false;
    fields[0] = whole_field(pixels, IS_TOP_FIRST(pixels));
    fields[1] = whole_field(pixels, !IS_TOP_FIRST(pixels));
    return true;
}
