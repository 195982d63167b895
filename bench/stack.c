/* clbench stack: times whole runs of clstack beside the decoder alone, FFmpeg's filters, an
 * OpenCV and NumPy script and Siril, on clips of a known scene. */
#include "bench/bench.h"
#include "bench/stack_clips.h"

#include <glib/gstdio.h>
#include <libavutil/log.h>
#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

extern const char bench_stack_peer_py[];

enum { MOST_RUNS = 25, TMIX_FRAMES = 1024, TMEDIAN_FRAMES = 255, PSNR_MARGIN = 4 };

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
    g_strv_builder_add_many(
        builder, settings->python ? settings->python : "/usr/bin/python3", "-c",
        bench_stack_peer_py,
        task->align && benchmark->clip->subject != CLIP_SHAKEN ? "ecc" : task->script_method,
        settings->picture, NULL);
    return finish_command(builder, benchmark->path, settings->loops);
}

/* Registers on the stars and sums, which is its quickest stack. Siril works in a folder of links,
 * which it fills. */
static GStrv siril_command(const Benchmark *benchmark, const Task *task)
{
    static const char script[] =
        "set -e; work=$(mktemp -d -p \"$1\"); trap 'rm -r \"$work\"' EXIT\n"
        "ln \"$1/$2\"/*.fit \"$work\"\n"
        "printf 'requires 1.0.0\\nset16bits\\nregister s_\\nstack r_s_ sum\\n' >\"$work/run.ssf\"\n"
        "siril-cli -d \"$work\" -s \"$work/run.ssf\" >/dev/null 2>&1\n"
        "test -f \"$work\"/r_s_stacked.fit";
    if (benchmark->clip->subject != CLIP_STARS || !g_str_equal(task->name, "align+mean") ||
        benchmark->settings->loops > 1)
        return NULL;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "sh", "-c", script, "sh", benchmark->settings->folder,
                            benchmark->clip->file, NULL);
    return g_strv_builder_end(builder);
}

/* With no filter, only decodes. FFmpeg cannot read a numbered series of FITS files. */
static GStrv ffmpeg_command(const Benchmark *benchmark, const char *filter)
{
    if (benchmark->clip->subject == CLIP_STARS)
        return NULL;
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
        {"siril", .command = settings->no_peers ? NULL : siril_command(benchmark, task)},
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
                program->psnr = !benchmark->clip->quality &&
                                        benchmark->clip->subject == CLIP_SHAKEN &&
                                        g_file_test(settings->picture, G_FILE_TEST_EXISTS)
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

static bool run_clip(const Settings *settings, const Clip *clip)
{
    g_autofree char *path = g_build_filename(settings->folder, clip->file,
                                             clip->subject == CLIP_STARS ? STAR_FILES : NULL, NULL);
    const Benchmark benchmark = {settings, clip, clips_scene(clip), path};
    g_auto(GStrv) only = settings->only ? g_strsplit(settings->only, ",", 0) : NULL;
    bool ok = clips_make(clip, settings->folder);
    for (size_t i = 0; ok && i < G_N_ELEMENTS(TASKS); i++)
        if (!only || g_strv_contains((const char *const *)only, TASKS[i].name))
            ok = run_task(&benchmark, &TASKS[i]);
    scene_free(benchmark.scene);
    return ok;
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
    g_autoptr(GOptionContext) context =
        g_option_context_new("[1080p] [raw] [4k] [tiny] [turning] [stars]");
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) error = NULL;
    const char *fault =
        g_option_context_parse(context, &argc, &argv, &error) ? NULL : error->message;
    if (!s->clips)
        s->clips = g_strsplit("1080p raw", " ", 0);
    for (char **name = s->clips; *name; name++)
        fault = clips_find(*name) ? fault : "the clips are " CLIP_NAMES;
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
        if (!run_clip(&settings, clips_find(*name)))
            return BENCH_FAILED;
    return BENCH_OK;
}

BENCH_COMMAND("stack", "clstack beside FFmpeg, an OpenCV script and Siril", run_stack)
