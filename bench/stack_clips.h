/* The clips on which clstack is timed. Each is made once, and kept. */
#pragma once

#include "stacker/sample/scene.h"

#include <stdbool.h>

typedef enum {
    CLIP_SHAKEN,  /* a landscape that shifts by a few pixels */
    CLIP_TURNING, /* one that also turns by 5 degrees */
    CLIP_STARS,   /* stars that do so, as a folder of 16-bit FITS files */
} ClipSubject;

typedef struct {
    const char *name, *file;
    int width, height, frames;
    int quality; /* of H.264; 0 for raw gray */
    ClipSubject subject;
} Clip;

#define CLIP_NAMES "1080p, raw, 4k, tiny, turning and stars"
#define STAR_FILES "s_%05d.fit"

/* NULL if there is none of that name. */
const Clip *clips_find(const char *name);

/* The scene of a shaken clip, for the caller to free. */
Scene *clips_scene(const Clip *clip);

/* Prints why, if it fails. */
bool clips_make(const Clip *clip, const char *folder);
