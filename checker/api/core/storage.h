/* Boxes of bytes, and moving them between the host and the real device. */
#pragma once

#include "checker/api/core/core.h"

/* The geometry of a Box. A number that is too large for a size_t comes out as SIZE_MAX. */

/* One row, in a buffer. */
Box box_straight(Buffer *buffer, size_t offset, size_t size);
/* All of a buffer or an image. */
Box box_whole(Buffer *buffer);
/* The host's memory, with no gaps between the rows. */
Box box_packed(const void *host, const size_t region[3]);

/* The offset of its first byte, the distance from there to its end, and the bytes in it. */
size_t box_start(const Box *box);
size_t box_span(const Box *box);
size_t box_bytes(const Box *box);
bool box_has_gaps(const Box *box);
/* From the first byte to the last, of one in the host's memory. */
Range box_range(const Box *box);

/* Whether two boxes in buffers or images have a byte in common. */
bool boxes_overlap(const Box *a, const Box *b);

/* The contents of buffers and images, which are on the real device. */

/* The two have the same number of bytes, and at most one is in the host's memory. */
cl_int storage_copy(const Box *from, const Box *to);
cl_int storage_poison(Buffer *buffer);

/* To tell later whether memory has changed, with no copy of it. */
uint64_t digest_of(Range range);
uint64_t storage_digest(Buffer *buffer);
