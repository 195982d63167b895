#include "tests/stack/studio.h"

#include "tests/support/harness.h"

#include <glib/gstdio.h>
#include <libavutil/log.h>
#include <math.h>
#include <stdio.h>
#include <sys/wait.h>

static void enter(void)
{
    av_log_set_level(AV_LOG_ERROR);
    const char *build = g_getenv("BUILD");
    g_autofree char *built = g_canonicalize_filename(build ? build : "build", NULL);
    g_autofree char *path = g_strdup_printf("%s/bin:%s", built, g_getenv("PATH"));
    g_setenv("PATH", path, true);
    g_autofree char *folder = test_folder("studio");
    ck_assert_int_eq(g_chdir(folder), 0);
}

TCase *studio_case(Suite *suite, const char *name)
{
    TCase *tests = tcase_create(name);
    tcase_add_checked_fixture(tests, enter, NULL);
    tcase_set_timeout(tests, 180);
    suite_add_tcase(suite, tests);
    return tests;
}

const char *studio_expect(int status, const char *format, ...)
{
    static char *output;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *script = g_strconcat(
        "set -e; exec 2>&1; ff() { ffmpeg -nostdin -v error -y \"$@\"; }; ", command, NULL);
    g_free(output);
    int ending;
    ck_assert(g_spawn_sync(NULL, (char *[]){"/bin/sh", "-c", script, NULL}, NULL, 0, NULL, NULL,
                           &output, NULL, &ending, NULL));
    ck_assert_msg(WIFEXITED(ending) && WEXITSTATUS(ending) == status,
                  "%.600s\nended with %#x, not exit %d:\n%.1000s", command, ending, status, output);
    return output;
}

void studio_film(const char *path, const SceneSpec *spec, int frames)
{
    Scene *scene = scene_new(spec);
    ck_assert(g_str_has_suffix(path, ".ser")
                  ? clip_write_ser(scene, &(ClipSer){.frames = frames}, path, NULL)
                  : clip_write_h264(scene, &(ClipH264){.frames = frames}, path, NULL));
    scene_free(scene);
}

void studio_save(const char *path, const void *bytes, size_t count)
{
    ck_assert(g_file_set_contents(path, bytes, (gssize)count, NULL));
}

/* FFmpeg writes PAM at the depth and in the channels nearest to the file's own. */
Shot *studio_load(const char *path)
{
    studio_run("ff -i '%s' -fps_mode passthrough -sws_flags bilinear+accurate_rnd+full_chroma_int "
               "-vf 'format=gray|gray16be|rgb24|rgb48be' -c:v pam -f image2pipe loaded.pam",
               path);
    g_autofree char *bytes = NULL;
    gsize size;
    ck_assert(g_file_get_contents("loaded.pam", &bytes, &size, NULL));
    Shot *shot = g_new0(Shot, 1);
    int largest;
    ck_assert_int_eq(sscanf(bytes, "P7 WIDTH %d HEIGHT %d DEPTH %d MAXVAL %d", &shot->width,
                            &shot->height, &shot->channels, &largest),
                     4);
    const size_t header = strstr(bytes, "ENDHDR\n") + strlen("ENDHDR\n") - bytes;
    const size_t count = (size_t)shot->width * shot->height * shot->channels;
    const size_t depth = largest > 255 ? 2 : 1, frame_bytes = header + count * depth;
    shot->frames = (int)(size / frame_bytes);
    shot->samples = g_malloc_n(count, shot->frames * sizeof(double));
    for (size_t i = 0; i < count * shot->frames; i++) {
        const guint8 *at = (guint8 *)bytes + i / count * frame_bytes + header + i % count * depth;
        shot->samples[i] = (double)(depth == 2 ? at[0] << 8 | at[1] : at[0]) / largest;
    }
    return shot;
}

void shot_free(Shot *shot)
{
    g_free(shot->samples);
    g_free(shot);
}

double studio_psnr(const char *path, const char *other)
{
    g_autoptr(Shot) a = studio_load(path), b = studio_load(other);
    ck_assert_int_eq(a->width, b->width);
    ck_assert_int_eq(a->height, b->height);
    const int pixels = a->width * a->height;
    double squares = 0;
    for (int i = 0; i < pixels; i++)
        for (int c = 0; c < 3; c++)
            squares += pow(a->samples[i * a->channels + c % a->channels] -
                               b->samples[i * b->channels + c % b->channels],
                           2);
    return squares > 0 ? 10 * log10(3 * pixels / squares) : INFINITY;
}

double studio_scene_psnr(const char *path, const SceneSpec *spec, int margin)
{
    g_autoptr(Shot) shot = studio_load(path);
    ck_assert_int_eq(shot->width * shot->channels, spec->width);
    g_autofree float *luma = g_malloc_n(shot->height, shot->width * sizeof(float));
    for (int i = 0; i < shot->width * shot->height; i++)
        luma[i] = (float)(255 * shot->samples[i]);
    Scene *scene = scene_new(spec);
    const double psnr = scene_psnr(scene, luma, margin);
    scene_free(scene);
    return psnr;
}

const char *studio_csv_text(int row, CsvColumn column)
{
    static GStrv fields;
    g_autofree char *text = NULL;
    ck_assert(g_file_get_contents("out.csv", &text, NULL, NULL));
    g_auto(GStrv) rows = g_strsplit(text, "\n", 0);
    ck_assert_int_gt(g_strv_length(rows), row + 2);
    ck_assert(g_str_has_prefix(rows[0], "file,frame,shift_x,shift_y,sharpness,status"));
    g_strfreev(fields);
    fields = g_strsplit(rows[row + 1], ",", 0);
    return column < g_strv_length(fields) ? fields[column] : "";
}

double studio_csv_number(int row, CsvColumn column)
{
    const char *field = studio_csv_text(row, column);
    return *field ? g_ascii_strtod(field, NULL) : NAN;
}
