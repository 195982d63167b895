#include "checker/api/core/storage.h"

static size_t times_plus(size_t a, size_t b, size_t c)
{
    size_t result;
    return g_size_checked_mul(&result, a, b) && g_size_checked_add(&result, result, c) ? result
                                                                                       : SIZE_MAX;
}

static size_t offset_of(const Box *box, size_t x, size_t y, size_t z)
{
    return times_plus(z, box->slice_pitch, times_plus(y, box->row_pitch, x));
}

Box box_packed(const void *host, const size_t region[3])
{
    return (Box){.host = (char *)host,
                 .region = {region[0], region[1], region[2]},
                 .row_pitch = region[0],
                 .slice_pitch = times_plus(region[0], region[1], 0)};
}

Box box_straight(Buffer *buffer, size_t offset, size_t size)
{
    Box box = box_packed(NULL, (size_t[]){size, 1, 1});
    box.buffer = buffer;
    box.origin[0] = offset;
    return box;
}

Box box_whole(Buffer *buffer)
{
    const Image *image = &buffer->image;
    if (!image->type)
        return box_straight(buffer, 0, buffer->size);
    Box box = box_packed(
        NULL, (size_t[]){image->extent[0] * image->pixel_size, image->extent[1], image->extent[2]});
    box.buffer = buffer;
    return box;
}

size_t box_start(const Box *box)
{
    return offset_of(box, box->origin[0], box->origin[1], box->origin[2]);
}

size_t box_span(const Box *box)
{
    const size_t *region = box->region;
    return box_bytes(box) ? offset_of(box, region[0], region[1] - 1, region[2] - 1) : 0;
}

size_t box_bytes(const Box *box)
{
    return times_plus(times_plus(box->region[0], box->region[1], 0), box->region[2], 0);
}

bool box_has_gaps(const Box *box)
{
    return box_span(box) != box_bytes(box);
}

Range box_range(const Box *box)
{
    return (Range){box->host + box_start(box), box_span(box)};
}

static size_t row_in_root(const Box *box, size_t row)
{
    return box->buffer->origin + box_start(box) +
           offset_of(box, 0, row % box->region[1], row / box->region[1]);
}

bool boxes_overlap(const Box *a, const Box *b)
{
    if (a->buffer->root != b->buffer->root || !box_bytes(a) || !box_bytes(b))
        return false;
    /* The rows of each are in order, so step past whichever ends first. */
    size_t i = 0, j = 0;
    while (i < a->region[1] * a->region[2] && j < b->region[1] * b->region[2]) {
        if (row_in_root(a, i) + a->region[0] <= row_in_root(b, j))
            i++;
        else if (row_in_root(b, j) + b->region[0] <= row_in_root(a, i))
            j++;
        else
            return true;
    }
    return false;
}
