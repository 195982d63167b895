#include "bench/stack_clips.h"

#include "stacker/sample/clip.h"
#include "stacker/sample/sky.h"

#include <glib/gstdio.h>
#include <math.h>

static const Clip CLIPS[] = {
    {"1080p", "1080p.mp4", 1920, 1080, 128, 26, CLIP_SHAKEN},
    {"raw", "raw.ser", 640, 480, 1000, 0, CLIP_SHAKEN},
    {"4k", "4k.mp4", 3840, 2160, 128, 26, CLIP_SHAKEN},
    {"tiny", "tiny.ser", 160, 120, 21, 0, CLIP_SHAKEN},
    {"turning", "turning.mp4", 1920, 1080, 128, 26, CLIP_TURNING},
    {"stars", "stars", 1920, 1080, 64, 0, CLIP_STARS},
};

const Clip *clips_find(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(CLIPS); i++)
        if (g_ascii_strcasecmp(CLIPS[i].name, name) == 0)
            return &CLIPS[i];
    return NULL;
}

Scene *clips_scene(const Clip *clip)
{
    return scene_new(&(SceneSpec){clip->width, clip->height, .seed = 1, .noise = 10, .jitter = 3});
}

static bool write_shaken(const Clip *clip, const char *path)
{
    Scene *scene = clips_scene(clip);
    const ClipH264 h264 = {.frames = clip->frames, .quality = clip->quality};
    g_autoptr(GError) error = NULL;
    const bool ok = clip->quality
                        ? clip_write_h264(scene, &h264, path, &error)
                        : clip_write_ser(scene, &(ClipSer){.frames = clip->frames}, path, &error);
    scene_free(scene);
    if (!ok)
        fprintf(stderr, "clbench: %s\n", error->message);
    return ok;
}

static bool convert(const Clip *clip, const char *from, const char *path)
{
    g_autofree char *quality = g_strdup_printf("%d", clip->quality);
    g_autofree char *files = g_build_filename(path, STAR_FILES, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "ffmpeg", "-nostdin", "-v", "error", "-y", "-i", from, NULL);
    if (clip->subject == CLIP_TURNING)
        g_strv_builder_add_many(builder, "-pix_fmt", "yuv420p", "-preset", "veryfast", "-crf",
                                quality, path, NULL);
    else if (g_mkdir_with_parents(path, 0777) == 0)
        g_strv_builder_add_many(builder, "-f", "image2", "-c:v", "fits", files, NULL);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    int status = -1;
    g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status, NULL);
    return status == 0;
}

/* The frames are drawn as pictures, which FFmpeg converts. */
static bool write_turning(const Clip *clip, const char *path)
{
    const bool is_ground = clip->subject == CLIP_TURNING;
    const Sky sky = {clip->width,           clip->height, 1, is_ground ? 20000 : 1000,
                     is_ground ? 2570 : 20, is_ground};
    g_autoptr(GPtrArray) pictures = g_ptr_array_new_with_free_func(g_free);
    bool ok = true;
    for (int frame = 0; ok && frame < clip->frames; frame++) {
        const SkyPose pose = {3 * sin(frame), 3 * sin(1.7 * frame),
                              .degrees = 5.0 * frame / (clip->frames - 1)};
        g_autofree float *values = sky_draw(&sky, pose, frame);
        g_ptr_array_add(pictures, g_strdup_printf("%s-%d.pgm", path, frame));
        ok = sky_save(&sky, values, pictures->pdata[frame]);
    }
    g_autofree char *pattern = g_strconcat(path, "-%d.pgm", NULL);
    ok = ok && convert(clip, pattern, path);
    for (guint i = 0; i < pictures->len; i++)
        g_unlink(pictures->pdata[i]);
    if (!ok)
        fprintf(stderr, "clbench: cannot write %s\n", path);
    return ok;
}

/* A clip gets its name only when it is whole, so one that exists can be used again. */
bool clips_make(const Clip *clip, const char *folder)
{
    g_autofree char *path = g_build_filename(folder, clip->file, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    fprintf(stderr, "Making %s\n", path);
    g_autofree char *part = g_strdup_printf("%s/part-%s", folder, clip->file);
    return (clip->subject == CLIP_SHAKEN ? write_shaken : write_turning)(clip, part) &&
           g_rename(part, path) == 0;
}
