/* For tests that run clstack as a user does: a folder to work in, commands, and pictures. */
#pragma once

#include "stacker/sample/clip.h"
#include "tests/support/harness.h"

/* Adds a case whose tests each start in an empty folder, with clstack on the PATH. */
TCase *studio_case(Suite *suite, const char *name);

/* Runs a shell command, in which `ff` is a quiet ffmpeg, and fails the test unless it exits with
 * `status`. Returns all that it printed, which is valid until the next command. */
G_GNUC_PRINTF(2, 3) const char *studio_expect(int status, const char *format, ...);
#define studio_run(...) studio_expect(0, __VA_ARGS__)

#define assert_says(output, words)                                                   \
    do {                                                                             \
        const char *said = (output);                                                 \
        ck_assert_msg(strstr(said, words), "expected \"%s\" in: %s", (words), said); \
    } while (0)

/* Writes `path`, which ends in .ser or is H.264, from a scene. */
void studio_film(const char *path, const SceneSpec *spec, int frames);
void studio_save(const char *path, const void *bytes, size_t count);

/* Samples from 0 to 1: all the frames that FFmpeg finds in a file, as gray or as interleaved RGB.
 */
typedef struct {
    int width, height, channels, frames;
    double *samples;
} Shot;

Shot *studio_load(const char *path);
void shot_free(Shot *shot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shot, shot_free)

/* Of the first frames of two files, which must have one size, in dB. */
double studio_psnr(const char *path, const char *other);

/* Of a gray picture against its true scene. */
double studio_scene_psnr(const char *path, const SceneSpec *spec, int margin);

/* One field of a frame's row in out.csv, whose names must have no commas. The text is valid until
 * the next call. */
typedef enum {
    CSV_FILE,
    CSV_FRAME,
    CSV_X,
    CSV_Y,
    CSV_SHARPNESS,
    CSV_STATUS,
    CSV_ROTATION,
    CSV_SCALE
} CsvColumn;
const char *studio_csv_text(int row, CsvColumn column);
double studio_csv_number(int row, CsvColumn column);
