/* The frames of one local file: SER (ser.c), FITS (fits.c), or whatever libav decodes (video.c). */
#pragma once

#include "kernels/runtime/runtime.h"
#include "stacker/frame.h"

#include <stdio.h>

typedef struct Source Source;
struct Source {
    /* Returns the next frame for the caller to free, or NULL after the last. Its progress is
     * through this file, and its path and number are not set, save for a number of -1. */
    Frame *(*next)(Source *source);
    void (*close)(Source *source);
};

bool ser_recognises(const char *path);
bool fits_recognises(const char *path);

/* A file that holds no video is an error. One that is too damaged to open is not: it has just one
 * frame, numbered -1. `usual` stands where the file leaves a doubt. The caller closes the source.
 */
Source *ser_open(const char *path, StorageOrder usual, RtError *error);
Source *fits_source_open(const char *path, StorageOrder usual, RtError *error);
Source *video_open(const char *path, RtError *error);

static inline bool source_starts_with(const char *path, const char *signature)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    while (*signature && fgetc(file) == *signature)
        signature++;
    fclose(file);
    return !*signature;
}

/* Stands for a part of a file that cannot be read. */
static inline Frame *source_lost_part(void)
{
    Frame *frame = g_new0(Frame, 1);
    frame->number = -1;
    frame->progress = 1;
    return frame;
}
