#include "stacker/pass.h"

#include "stacker/console.h"
#include "stacker/reader.h"
#include "stacker/unpack.h"

enum {
    /* FFmpeg's libraries and PoCL, on the first run, when it compiles the kernels. */
    PROGRAM_BYTES = 272 << 20,
    HEAD_START_SHARE = 16, /* of the memory */
    NEGATIVE_PERCENT = 10, /* of a picture, past which its dark is in doubt */
    GPU_BATCH_SHARE = 64,  /* a GPU is slow to answer, so it is asked less often */
    OUTPUT_BYTES_PER_PIXEL = 18,
};

typedef struct {
    const Pass *pass;
    const Options *options;
    Engine *engine;
    Outcome *outcome;

    PixelFormat format;
    bool has_format, must_restart;
    const char *first_path;
    Stack *stack;
    guint entries, measured_entries;

    /* The damage in the file being read. */
    const char *path;
    long damaged_frames;
    bool has_lost_part;
    const char *clipped_path; /* the first file with values out of range */
} Run;

void engine_clear(Engine *engine)
{
    stack_kernels_free(engine->kernels);
    rt_close(&engine->device);
}

static bool start_engine(Engine *engine, const Options *options, RtError *error)
{
    return engine->kernels || (rt_open(&engine->device, options->device, error) &&
                               (engine->kernels = stack_kernels_new(&engine->device, error)));
}

static void record_measure(const StackMeasure *measure, void *context)
{
    Run *run = context;
    const FrameStatus status = measure->is_left_out ? FRAME_UNMATCHED : FRAME_STACKED;
    run->outcome->frames[status]++;
    if (!run->pass->ledger)
        return;
    Entry *entry;
    do
        entry = &g_array_index(run->pass->ledger, Entry, run->measured_entries++);
    while (entry->status >= FRAME_REJECTED);
    entry->status = status;
    if (run->pass->measure_sharpness)
        entry->sharpness = measure->sharpness;
    entry->motion = motion_of(&measure->transform, &run->format);
}

static void show_progress(const Run *run, const char *stage, double done)
{
    if (!run->options->quiet)
        console_progress(stage, done);
}

static void show_ranking(double done, void *context)
{
    show_progress(context, "Ranking", done);
}

/* Sets *planes from an optional dark or flat frame. */
static bool fit_master(const Run *run, const Picture *master, const char *name, float **planes,
                       RtError *error)
{
    if (!master)
        return true;
    const Strides shown = pixel_format_shown(&run->format);
    if (master->width != shown.width || master->height != shown.height)
        return rt_fail(error, "the %s frame is %dx%d, but %s is %dx%d", name, master->width,
                       master->height, run->first_path, shown.width, shown.height);
    if (master->channels > run->format.stack.planes)
        return rt_fail(error, "the %s frame is in colour, but %s is gray", name, run->first_path);
    *planes = picture_to_planes(master, &run->format);
    return true;
}

/* The memory that all but the samples need. */
static size_t other_bytes(const Run *run, const Frame *frame, const StackOptions *settings)
{
    /* The decoder is gone before the output is made. */
    const size_t decoding = run->options->memory / HEAD_START_SHARE + reader_working_bytes(frame);
    const size_t output = (size_t)OUTPUT_BYTES_PER_PIXEL * run->format.width * run->format.height;
    return PROGRAM_BYTES + MAX(decoding, output) +
           stack_working_bytes(&run->format.stack, settings);
}

/* Samples get the memory that nothing else needs. */
static bool share_memory(const Run *run, const Frame *frame, StackOptions *settings, RtError *error)
{
    const Options *options = run->options;
    const StackFormat *format = &run->format.stack;
    settings->has_small_batches = options->memory < other_bytes(run, frame, settings) +
                                                        stack_least_sample_bytes(format, settings);
    const size_t others = other_bytes(run, frame, settings);
    const size_t least = others + stack_least_sample_bytes(format, settings);
    if (options->is_memory_chosen && options->memory < least)
        return rt_fail(error, "--memory is too small for frames of %dx%d: give at least %zuM",
                       run->format.width, run->format.height,
                       ((least + least / (HEAD_START_SHARE - 1)) >> 20) + 1);
    settings->sample_bytes = MAX(options->memory, least) - others;
    return true;
}

static bool start_stack(Run *run, const Frame *frame, RtError *error)
{
    const Pass *pass = run->pass;
    g_autofree float *dark = NULL, *flat = NULL;
    if (!fit_master(run, pass->dark, "dark", &dark, error) ||
        !fit_master(run, pass->flat, "flat", &flat, error))
        return false;
    StackOptions settings = {
        .method = pass->method,
        .align = pass->align,
        .measure_sharpness = pass->measure_sharpness,
        .sigmas = (float)run->options->sigmas,
        .dark = dark,
        .flat = flat,
        .pattern = pass->pattern,
        .batch_bytes = run->engine->device.is_cpu ? 0 : run->options->memory / GPU_BATCH_SHARE,
        .scratch_folder = run->options->scratch,
        .on_frame = record_measure,
        .on_progress = show_ranking,
        .context = run};
    return share_memory(run, frame, &settings, error) &&
           (run->stack = stack_new(run->engine->kernels, &run->format.stack, &settings, error));
}

/* Frames are stacked as they are decoded, for as long as they are all of one format. At the first
 * that is not, the pass starts again with a format that both can be converted to. */
static bool check_format(Run *run, const Frame *frame, RtError *error)
{
    const PixelFormat format = pixel_format_of(frame);
    if (!run->has_format) {
        run->format = format;
        run->has_format = true;
        run->first_path = frame->path;
    }
    if (pixel_format_equal(&format, &run->format))
        return true;
    const Strides now = pixel_format_shown(&format), before = pixel_format_shown(&run->format);
    if (now.width != before.width || now.height != before.height)
        return rt_fail(error,
                       "the frame size changes: frame %d of %s is %dx%d, but %s began at %dx%d. "
                       "Only frames of one size can be stacked",
                       frame->number, frame->path, now.width, now.height, run->first_path,
                       before.width, before.height);
    if (format.mosaic || run->format.mosaic)
        return rt_fail(error,
                       "%s and %s differ in Bayer pattern, depth or orientation. Raw frames can be "
                       "stacked only with their like",
                       run->first_path, frame->path);
    const PixelFormat common = pixel_format_common(&run->format, &format);
    run->must_restart = !pixel_format_equal(&common, &run->format);
    run->format = common;
    return true;
}

/* Notes the damage in the file that has just ended. */
static void end_file(Run *run)
{
    if (run->damaged_frames)
        g_string_append_printf(run->outcome->warnings,
                               "clstack: warning: %s: skipped %ld damaged frame%s\n", run->path,
                               run->damaged_frames, run->damaged_frames == 1 ? "" : "s");
    if (run->has_lost_part)
        g_string_append_printf(
            run->outcome->warnings,
            "clstack: warning: %s is cut off or damaged: skipped what could not be read\n",
            run->path);
    run->damaged_frames = 0;
    run->has_lost_part = false;
}

/* Says whether the frame is to be stacked, and counts it if not. */
static bool admit(Run *run, const Frame *frame)
{
    if (frame->path != run->path)
        end_file(run);
    run->path = frame->path;
    if (frame->is_clipped && !run->clipped_path)
        run->clipped_path = frame->path;
    if (frame->number < 0) {
        run->has_lost_part = true;
        return false;
    }
    Entry entry = {frame->path, frame->number,
                   .status = frame->pixels ? FRAME_STACKED : FRAME_DAMAGED};
    GArray *ledger = run->pass->ledger;
    if (ledger) {
        g_array_set_size(ledger, MAX(ledger->len, run->entries + 1));
        Entry *known = &g_array_index(ledger, Entry, run->entries++);
        if (frame->pixels && known->status == FRAME_REJECTED)
            entry.status = FRAME_REJECTED;
        entry.sharpness = known->sharpness;
        *known = entry;
    }
    run->damaged_frames += entry.status == FRAME_DAMAGED;
    run->outcome->frames[entry.status] += entry.status != FRAME_STACKED;
    return entry.status == FRAME_STACKED;
}

static bool send_frame(Run *run, Frame *frame, bool is_reference_only, RtError *error)
{
    if (run->pass->mosaic)
        frame->mosaic = run->pass->mosaic;
    if (!check_format(run, frame, error))
        return false;
    StackPlane planes[STACK_MAX_PLANES];
    return run->must_restart ||
           ((run->stack || start_stack(run, frame, error)) &&
            stack_begin_frame(run->stack, planes, error) &&
            unpack_frame(frame, &run->format, planes, error) &&
            (is_reference_only ? stack_end_reference : stack_end_frame)(run->stack, error));
}

/* Not every format can be entered in the middle, so this decodes all that comes before. */
static bool send_reference(Run *run, RtError *error)
{
    g_autoptr(Reader) reader = reader_start(run->pass->paths, run->pass->usual_order, 0);
    for (guint index = 0;;) {
        g_autoptr(Frame) frame = NULL;
        if (!reader_next(reader, &frame, error))
            return false;
        if (!frame)
            return true;
        show_progress(run, "Seeking", frame->progress);
        if (frame->number >= 0 && index++ >= run->pass->reference && frame->pixels)
            return send_frame(run, frame, true, error);
    }
}

static bool read_all(Run *run, RtError *error)
{
    g_autoptr(Reader) reader = reader_start(run->pass->paths, run->pass->usual_order,
                                            run->options->memory / HEAD_START_SHARE);
    if (!start_engine(run->engine, run->options, error))
        return false;
    while (!run->must_restart) {
        g_autoptr(Frame) frame = NULL;
        if (!reader_next(reader, &frame, error))
            return false;
        if (!frame)
            break;
        show_progress(run, run->pass->stage, frame->progress);
        if (admit(run, frame) && !send_frame(run, frame, false, error))
            return false;
    }
    end_file(run);
    return true;
}

static void warn_of_levels(const Run *run, const StackResult *result)
{
    GString *warnings = run->outcome->warnings;
    if (run->clipped_path)
        g_string_append_printf(
            warnings,
            "clstack: warning: %s has many values below black or above white, which were clipped\n",
            run->clipped_path);
    const double percent = run->pass->dark ? 100 * picture_negative_share(result, &run->format) : 0;
    if (percent > NEGATIVE_PERCENT)
        g_string_append_printf(warnings,
                               "clstack: warning: the dark leaves %.0f%% of the pixels negative, "
                               "and they are now black. Check that it has the same exposure, gain "
                               "and temperature, and has not been subtracted already\n",
                               percent);
}

static bool finish(Run *run, RtError *error)
{
    const GPtrArray *paths = run->pass->paths;
    Outcome *outcome = run->outcome;
    if (!run->stack) {
        outcome_warn(outcome);
        return rt_fail(error, "there is no good frame in %s%s", (const char *)paths->pdata[0],
                       paths->len > 1 ? " or the other files" : "");
    }
    StackResult result;
    if (!stack_finish(run->stack, &result, error) ||
        (!run->pass->pattern && !stack_find_pattern(run->stack, &outcome->pattern, error)))
        return false;
    outcome->reference = stack_reference(run->stack);
    outcome->format = run->format;
    if (run->pass->method != STACK_NOTHING) {
        outcome->picture = picture_from_result(&result, &run->format);
        warn_of_levels(run, &result);
    }
    return true;
}

void outcome_clear(Outcome *outcome)
{
    picture_free(outcome->picture);
    g_free(outcome->pattern);
    if (outcome->warnings)
        g_string_free(outcome->warnings, true);
    *outcome = (Outcome){0};
}

void outcome_warn(const Outcome *outcome)
{
    const GString *lines = outcome->warnings;
    if (lines->len)
        console_say(stderr, "%.*s", (int)lines->len - 1, lines->str);
}

bool pass_run(const Pass *pass, const Options *options, Engine *engine, Outcome *outcome,
              RtError *error)
{
    Run run = {.first_path = pass->paths->pdata[0], .has_format = pass->format != NULL};
    if (pass->format)
        run.format = *pass->format;
    bool ok;
    do {
        outcome_clear(outcome);
        outcome->warnings = g_string_new(NULL);
        run = (Run){pass,
                    options,
                    engine,
                    outcome,
                    run.format,
                    run.has_format,
                    .first_path = run.first_path};
        ok = (!pass->reference || send_reference(&run, error)) && read_all(&run, error) &&
             (run.must_restart || finish(&run, error));
        stack_free(run.stack);
    } while (ok && run.must_restart);
    return ok;
}
