/* clbench stack: times whole runs of clstack beside the decoder alone, FFmpeg's filters and an
 * OpenCV and NumPy script, on clips of a known scene. */
#include "bench/bench.h"
#include "stacker/sample/clip.h"

#include <glib/gstdio.h>
#include <libavutil/log.h>
#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

extern const char bench_stack_peer_py[];

enum { MOST_RUNS = 25, TMIX_FRAMES = 1024, TMEDIAN_FRAMES = 255, PSNR_MARGIN = 4 };

typedef struct {
    const char *name, *file;
    int width, height, frames;
    int quality; /* of H.264; 0 for raw gray */
} Clip;

static const Clip CLIPS[] = {
    {"1080p", "1080p.mp4", 1920, 1080, 128, 26},
    {"raw", "raw.ser", 640, 480, 1000, 0},
    {"4k", "4k.mp4", 3840, 2160, 128, 26},
    {"tiny", "tiny.ser", 160, 120, 21, 0},
};

typedef struct {
    const char *name, *method;
    bool align;
    const char *script_method; /* NULL if the script has none */
} Task;

static const Task TASKS[] = {
    {"mean", "mean", false, "mean"},        {"max", "max", false, "max"},
    {"median", "median", false, "median"},  {"sigma", "sigma", false, "sigma"},
    {"align+mean", "mean", true, "align"},  {"align+max", "max", true, NULL},
    {"align+median", "median", true, NULL}, {"align+sigma", "sigma", true, NULL},
};

typedef struct {
    int runs, loops;
    gboolean no_peers;
    char *device, *folder, *python, *only, **clips;
    char *clstack, *picture;
} Settings;

/* One program on one task. */
typedef struct {
    const char *name;
    GStrv command;
    double wall[MOST_RUNS], cpu[MOST_RUNS], psnr;
    long peak_kilobytes;
    bool has_failed;
} Program;

typedef struct {
    const Settings *settings;
    const Clip *clip;
    Scene *scene;
    char *path;
} Benchmark;

static GStrv finish_command(GStrvBuilder *builder, const char *path, int times)
{
    for (int i = 0; i < times; i++)
        g_strv_builder_add(builder, path);
    return g_strv_builder_end(builder);
}

static GStrv clstack_command(const Benchmark *benchmark, const Task *task)
{
    const Settings *settings = benchmark->settings;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, settings->clstack, "--quiet", "--method", task->method, "-o",
                            settings->picture, task->align ? NULL : "--no-align", NULL);
    if (settings->device)
        g_strv_builder_add_many(builder, "--device", settings->device, NULL);
    return finish_command(builder, benchmark->path, settings->loops);
}

static GStrv script_command(const Benchmark *benchmark, const Task *task)
{
    const Settings *settings = benchmark->settings;
    if (!task->script_method)
        return NULL;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, settings->python ? settings->python : "/usr/bin/python3", "-c",
                            bench_stack_peer_py, task->script_method, settings->picture, NULL);
    return finish_command(builder, benchmark->path, settings->loops);
}

/* With no filter, only decodes. */
static GStrv ffmpeg_command(const Benchmark *benchmark, const char *filter)
{
    g_autofree char *repeats = g_strdup_printf("%d", benchmark->settings->loops - 1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "ffmpeg", "-nostdin", "-v", "error", "-y", "-stream_loop",
                            repeats, "-i", benchmark->path, NULL);
    if (filter)
        g_strv_builder_add_many(builder, "-vf", filter, "-frames:v", "1", "-compression_level", "0",
                                benchmark->settings->picture, NULL);
    else
        g_strv_builder_add_many(builder, "-f", "null", "-", NULL);
    return g_strv_builder_end(builder);
}

/* Each filter is made to compute only the one frame that is wanted. */
static GStrv filter_command(const Benchmark *benchmark, const Task *task)
{
    const int frames = benchmark->clip->frames * benchmark->settings->loops, last = frames - 1;
    g_autofree char *filter = NULL;
    if (g_str_equal(task->name, "mean") && frames <= TMIX_FRAMES)
        filter = g_strdup_printf("tmix=frames=%d:enable='eq(n,%d)',select='eq(n,%d)'", frames, last,
                                 last);
    else if (g_str_equal(task->name, "max"))
        filter = g_strdup_printf("lagfun=decay=1,select='eq(n,%d)'", last);
    else if (g_str_equal(task->name, "median") && frames <= TMEDIAN_FRAMES)
        filter = g_strdup_printf("tmedian=radius=%d", last / 2);
    return filter ? ffmpeg_command(benchmark, filter) : NULL;
}

/* Of a gray picture against the true scene. */
static double picture_psnr(const Benchmark *benchmark)
{
    g_autofree char *raw = g_strconcat(benchmark->settings->picture, ".raw", NULL);
    const char *command[] = {
        "ffmpeg", "-nostdin", "-v",       "error",    "-y", "-i", benchmark->settings->picture,
        "-f",     "rawvideo", "-pix_fmt", "gray16le", raw,  NULL};
    g_autofree guint16 *levels = NULL;
    gsize bytes = 0;
    g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL,
                 NULL);
    g_file_get_contents(raw, (char **)&levels, &bytes, NULL);
    g_unlink(raw);
    const size_t count = (size_t)benchmark->clip->width * benchmark->clip->height;
    if (bytes != count * sizeof *levels)
        return NAN;
    g_autofree float *luma = g_new(float, count);
    for (size_t i = 0; i < count; i++)
        luma[i] = (float)GUINT16_FROM_LE(levels[i]) / 257;
    return scene_psnr(benchmark->scene, luma, PSNR_MARGIN);
}

static double seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static void time_once(Program *program, int run)
{
    const double started = bench_now();
    GPid child;
    int status = 0;
    struct rusage usage = {0};
    program->has_failed =
        !g_spawn_async(NULL, program->command, NULL,
                       G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &child, NULL) ||
        wait4(child, &status, 0, &usage) < 0 || status != 0;
    program->wall[run] = bench_now() - started;
    program->cpu[run] = seconds(usage.ru_utime) + seconds(usage.ru_stime);
    program->peak_kilobytes = usage.ru_maxrss;
}

static void print_row(const Benchmark *benchmark, const Task *task, Program *program,
                      double our_wall)
{
    const int runs = benchmark->settings->runs;
    printf("%s\t%s\t%s\t", benchmark->clip->name, task->name, program->name);
    if (program->has_failed) {
        puts("did not run\t\t\t\t");
        return;
    }
    const double wall = bench_median(program->wall, runs);
    printf("%.3f\t%.3f\t%ld\t%.2f\t", wall, bench_median(program->cpu, runs),
           program->peak_kilobytes >> 10, wall / our_wall);
    if (isnan(program->psnr))
        puts("");
    else
        printf("%.1f\n", program->psnr);
}

/* The programs take turns, so that a busy spell on the machine slows them all. */
static bool run_task(const Benchmark *benchmark, const Task *task)
{
    const Settings *settings = benchmark->settings;
    Program programs[] = {
        {"clstack", .command = clstack_command(benchmark, task)},
        {"decode only", .command = ffmpeg_command(benchmark, NULL)},
        {"ffmpeg", .command = settings->no_peers ? NULL : filter_command(benchmark, task)},
        {"opencv+numpy", .command = settings->no_peers ? NULL : script_command(benchmark, task)},
    };
    Program *const end = programs + G_N_ELEMENTS(programs);
    time_once(&programs[0], 0); /* fills the driver's cache of kernels */
    for (int run = 0; run < settings->runs; run++)
        for (Program *program = programs; program < end; program++) {
            if (!program->command || program->has_failed)
                continue;
            g_unlink(settings->picture);
            time_once(program, run);
            if (run == 0)
                program->psnr =
                    !benchmark->clip->quality && g_file_test(settings->picture, G_FILE_TEST_EXISTS)
                        ? picture_psnr(benchmark)
                        : NAN;
        }
    const double our_wall = bench_median(programs[0].wall, settings->runs);
    for (Program *program = programs; program < end; program++) {
        if (program->command)
            print_row(benchmark, task, program, our_wall);
        g_strfreev(program->command);
    }
    g_unlink(settings->picture);
    return !programs[0].has_failed;
}

/* A clip gets its name only when it is whole, so one that exists can be used again. */
static bool make_clip(const Benchmark *benchmark)
{
    const Clip *clip = benchmark->clip;
    if (g_file_test(benchmark->path, G_FILE_TEST_EXISTS))
        return true;
    fprintf(stderr, "Making %s\n", benchmark->path);
    g_autofree char *part = g_strdup_printf("%s/part-%s", benchmark->settings->folder, clip->file);
    g_autoptr(GError) error = NULL;
    const ClipH264 h264 = {.frames = clip->frames, .quality = clip->quality};
    if (clip->quality
            ? clip_write_h264(benchmark->scene, &h264, part, &error)
            : clip_write_ser(benchmark->scene, &(ClipSer){.frames = clip->frames}, part, &error))
        return g_rename(part, benchmark->path) == 0;
    fprintf(stderr, "clbench: %s\n", error->message);
    return false;
}

static bool run_clip(const Settings *settings, const Clip *clip)
{
    const SceneSpec spec = {clip->width, clip->height, .seed = 1, .noise = 10, .jitter = 3};
    g_autofree char *path = g_build_filename(settings->folder, clip->file, NULL);
    const Benchmark benchmark = {settings, clip, scene_new(&spec), path};
    g_auto(GStrv) only = settings->only ? g_strsplit(settings->only, ",", 0) : NULL;
    bool ok = make_clip(&benchmark);
    for (size_t i = 0; ok && i < G_N_ELEMENTS(TASKS); i++)
        if (!only || g_strv_contains((const char *const *)only, TASKS[i].name))
            ok = run_task(&benchmark, &TASKS[i]);
    scene_free(benchmark.scene);
    return ok;
}

static const Clip *find_clip(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(CLIPS); i++)
        if (g_ascii_strcasecmp(CLIPS[i].name, name) == 0)
            return &CLIPS[i];
    return NULL;
}

static bool parse(Settings *s, int argc, char **argv)
{
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry entries[] = {
        {"device", 0, 0, text, &s->device, "gpu, cpu, a number or part of a name", "DEVICE"},
        {"runs", 0, 0, G_OPTION_ARG_INT, &s->runs, "Report the median of N runs (3)", "N"},
        {"loops", 0, 0, G_OPTION_ARG_INT, &s->loops, "Stack each clip N times over (1)", "N"},
        {"only", 0, 0, text, &s->only, "Such as median,align+mean", "TASKS"},
        {"no-peers", 0, 0, G_OPTION_ARG_NONE, &s->no_peers, "Only clstack and the decoder", NULL},
        {"folder", 0, 0, text, &s->folder, "Where clips are kept (~/.cache/clbench)", "FOLDER"},
        {"python", 0, 0, text, &s->python, "One with OpenCV and NumPy (/usr/bin/python3)", "PATH"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_STRING_ARRAY, &s->clips, NULL, NULL},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("[1080p] [raw] [4k] [tiny]");
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) error = NULL;
    const char *fault =
        g_option_context_parse(context, &argc, &argv, &error) ? NULL : error->message;
    if (!s->clips)
        s->clips = g_strsplit("1080p raw", " ", 0);
    for (char **name = s->clips; *name; name++)
        fault = find_clip(*name) ? fault : "the clips are 1080p, raw, 4k and tiny";
    if (s->runs < 1 || s->runs > MOST_RUNS || s->loops < 1)
        fault = "--runs is from 1 to 25, and --loops at least 1";
    if (fault)
        fprintf(stderr, "clbench: %s.\n", fault);
    return !fault;
}

static int run_stack(int argc, char **argv)
{
    static Settings settings = {.runs = 3, .loops = 1}; /* its strings last until the end */
    if (!parse(&settings, argc, argv))
        return BENCH_WRONG_CALL;
    if (!settings.folder)
        settings.folder = g_build_filename(g_get_user_cache_dir(), "clbench", NULL);
    g_mkdir_with_parents(settings.folder, 0777);
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *programs = g_path_get_dirname(self);
    settings.clstack = g_build_filename(programs, "clstack", NULL);
    settings.picture = g_build_filename(settings.folder, "stack.png", NULL);
    av_log_set_level(AV_LOG_ERROR);

    puts("clip\ttask\tprogram\twall s\tCPU s\tpeak MiB\twall / clstack's\tdB");
    for (char **name = settings.clips; *name; name++)
        if (!run_clip(&settings, find_clip(*name)))
            return BENCH_FAILED;
    return BENCH_OK;
}

BENCH_COMMAND("stack", "clstack beside FFmpeg and an OpenCV script", run_stack)
