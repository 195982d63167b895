/* Decodes a list of files on a thread of its own, a little ahead of whoever takes the frames. */
#pragma once

#include "kernels/runtime/runtime.h"
#include "stacker/frame.h"

typedef struct Reader Reader;

/* Starts at once, and gets up to `head_start` bytes ahead until the first frame is taken: a device
 * can take as long to start as a short clip to decode. It borrows `paths`. */
Reader *reader_start(const GPtrArray *paths, StorageOrder usual, size_t head_start);

/* Sets *frame to the next frame, which the caller frees, or to NULL after the last. */
bool reader_next(Reader *reader, Frame **frame, RtError *error);

void reader_stop(Reader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reader, reader_stop)

/* About the most memory that decoding frames like this one takes, apart from the head start. */
size_t reader_working_bytes(const Frame *frame);
