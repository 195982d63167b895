/* Real H.264 clips for exercise 5.1, and what a decoder makes of them. */
#pragma once

#include "stacker/sample/scene.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *file; /* the whole file's bytes */
    size_t file_size;
    /* Each frame's luma plane, with the padding that a decoder leaves at the end of a row. */
    GByteArray *planes;
    size_t line_size;
    size_t frames, frames_before_draining;
} Clip;

/* An MP4 file; or, with sound, a Matroska file, which does not record its number of frames.
 * Returns NULL, or why it could not be done, which the caller frees. Clear the clip either way. */
char *clip_make(Clip *clip, const Scene *scene, int frames, bool with_sound);
void clip_clear(Clip *clip);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Clip, clip_clear)
