#include "../footage.h"
#include "grader/judge/attempt.h"
#include "grader/judge/cases/timing.h"

/* The pace is taken over the first frames. Then the device slows down, to see the host wait. */
enum { PACED_FRAMES = 48, LATER_FRAMES = 16, SLOWNESS = 10, MOST_AHEAD = 8, LANES = 1 << 20 };
static const double ms = 1e-3, decoding = 4e-3, copying = 3e-3, adding = 3e-3;
/* Overlapping any two of the stages earns half of the mark. */
static const double partial_pace = 8.5e-3, full_pace = 4.6e-3;

static void make_case(Case *test)
{
    const size_t pixels = case_frames(test)->layout.width;
    expect_combined(test, case_output(test, "mean", FLOAT, LIST(pixels)), combine_mean,
                    mean_tolerance(test));
    case_scalar(test, "decoding", DOUBLE, decoding);
    case_clock(test, (Clock){.call = 2e-6, .latency = 20e-6, .launch = 5e-6, .transfer = copying});
    case_kernel_cost(test, "accumulate", (KernelCost){.step = adding / LANES, .lanes = LANES});
    case_speed_change(test, PACED_FRAMES * adding, SLOWNESS);
}

/* Entry `index` among those whose `key` is `value`; NULL if there are too few. */
static const json_t *nth(const json_t *list, const char *key, const char *value, size_t index)
{
    size_t i;
    const json_t *entry;
    json_array_foreach (list, i, entry)
        if (g_str_equal(json_text(entry, key), value) && index-- == 0)
            return entry;
    return NULL;
}

static const json_t *decoding_of(const Outcome *outcome, size_t frame)
{
    return nth(timeline_work(outcome), "label", "decode", frame);
}

static const json_t *adding_of(const Outcome *outcome, size_t frame)
{
    return nth(timeline_commands(outcome), "detail", "accumulate", frame);
}

static double pace_of(const Outcome *outcome)
{
    const double end = json_decimal(adding_of(outcome, PACED_FRAMES - 1), "end");
    return (end - json_decimal(decoding_of(outcome, 0), "start")) / PACED_FRAMES;
}

/* One column for each millisecond, which shows the frame that a stage is busy with. */
static void append_lane(GString *chart, const char *title, const json_t *list, const char *key,
                        const char *value, double origin)
{
    enum { COLUMNS = 60 };
    g_string_append_printf(chart, "%-7s", title);
    const json_t *span = NULL;
    for (size_t column = 0, index = 0; column < COLUMNS; column++) {
        const double time = origin + ((double)column + 0.5) * ms;
        while ((span = nth(list, key, value, index)) && json_decimal(span, "end") < time)
            index++;
        g_string_append_c(chart,
                          span && json_decimal(span, "start") <= time ? 'a' + index % 26 : '.');
    }
    g_string_append_c(chart, '\n');
}

static char *chart_of(const Outcome *outcome)
{
    const double origin = json_decimal(decoding_of(outcome, 0), "start");
    GString *chart = g_string_new(NULL);
    append_lane(chart, "decode", timeline_work(outcome), "label", "decode", origin);
    append_lane(chart, "copy", timeline_commands(outcome), "engine", "copy", origin);
    append_lane(chart, "add", timeline_commands(outcome), "detail", "accumulate", origin);
    g_string_append(chart, "(a column is 1 ms, a letter is a frame, and a dot is idle)\n");
    return g_string_free(chart, FALSE);
}

/* The first entry that `matches`, of those whose `time` falls after the stream has got going. */
static const json_t *find_in(const Outcome *outcome, const json_t *list, const char *time,
                             bool (*matches)(const json_t *entry))
{
    const double from = json_decimal(decoding_of(outcome, 1), "start");
    const double to = json_decimal(decoding_of(outcome, PACED_FRAMES / 2), "end");
    size_t i;
    const json_t *entry;
    json_array_foreach (list, i, entry)
        if (json_decimal(entry, time) > from && json_decimal(entry, time) < to && matches(entry))
            return entry;
    return NULL;
}

static bool is_left_unflushed(const json_t *command)
{
    return json_decimal(command, "submitted") - json_decimal(command, "queued") > ms;
}

static bool holds_the_host(const json_t *call)
{
    return span_seconds(call) > ms / 10;
}

static bool copies_overlap_kernels(const Outcome *outcome)
{
    for (size_t frame = 0; frame < PACED_FRAMES; frame++) {
        const json_t *copy = nth(timeline_commands(outcome), "engine", "copy", frame + 1);
        if (json_decimal(copy, "start") < json_decimal(adding_of(outcome, frame), "end"))
            return true;
    }
    return false;
}

static const char *why_slow(const Outcome *outcome, const json_t **call)
{
    if ((*call = find_in(outcome, timeline_commands(outcome), "queued", is_left_unflushed)))
        return "This command sits in its queue while the host decodes. A driver need not start "
               "anything until the queue is flushed: call clFlush on each queue that you add to.";
    *call = find_in(outcome, outcome_calls(outcome), "start", holds_the_host);
    const json_t *copy = nth(timeline_commands(outcome), "engine", "copy", 1);
    if (*call && !g_str_has_prefix(json_text(*call, "name"), "clWait"))
        return "The host stands still in this call, when it could be decoding. Enqueue without "
               "blocking, and wait only for the event of the slot that you are about to use again.";
    if (!copies_overlap_kernels(outcome) &&
        json_decimal(copy, "start") > json_decimal(copy, "submitted") + ms) {
        *call = copy;
        return "This copy waits for the kernel before it, though the copy engine is free. An "
               "in-order queue does one thing at a time, so copies need a queue of their own.";
    }
    return "The host waits here for a frame that is still on its way. Three stages can work at "
           "once only on three different frames, so it needs enough slots, and must wait for the "
           "oldest frame alone.";
}

static void judge_pace(Attempt *attempt, const Criterion *criterion G_GNUC_UNUSED)
{
    const Outcome *outcome = attempt->last_outcome;
    if (!adding_of(outcome, outcome->run.test->shape.z - 1)) {
        attempt_fail(attempt, NULL,
                     attempt_finding_at(attempt, outcome, NULL, KIND_KERNEL_NOT_USED,
                                        "accumulate is not launched once for each frame"));
        return;
    }
    const double pace = pace_of(outcome);
    if (pace <= full_pace)
        return;
    attempt->credit = pace <= partial_pace ? 0.5 : 0;
    const json_t *call;
    const char *advice = why_slow(outcome, &call);
    Finding *finding = attempt_finding_at(
        attempt, outcome, call, KIND_TOO_SLOW,
        "a frame takes %.1f ms, where the decoder needs %.0f and the contract allows %.1f",
        pace / ms, decoding / ms, full_pace / ms);
    finding->detail = chart_of(outcome);
    finding_advise(finding, "%s", advice);
    attempt_fail(attempt, NULL, finding);
}

static void look_for_backlog(Attempt *attempt, const Outcome *outcome)
{
    for (size_t frame = MOST_AHEAD; frame < outcome->run.test->shape.z; frame++) {
        const json_t *old = adding_of(outcome, frame - MOST_AHEAD);
        if (json_decimal(old, "end") <= json_decimal(decoding_of(outcome, frame), "start"))
            continue;
        Finding *finding =
            attempt_finding_at(attempt, outcome, old, KIND_RESOURCE_LIMIT,
                               "frame %zu is decoded before this launch has added frame %zu", frame,
                               frame - MOST_AHEAD);
        finding_advise(finding,
                       "Each frame on its way holds memory, so a long video on a slow device would "
                       "use it all. Keep at most %d slots, and wait for the oldest.",
                       MOST_AHEAD);
        attempt_fail(attempt, NULL, finding);
        return;
    }
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES({1, 1, 1}, {7, 1, 5}, {67, 1, 11}, {5, 1, PACED_FRAMES + LATER_FRAMES}),
    .large = SHAPES({641, 409, 10}),
    .prototype = "cl_int stack_stream(cl_device_id device, const char *source, "
                 "int (*decode)(cl_uchar *memory), size_t pixels, float *mean)",
    .alterations = {{"+= frame[i]", "+= frame[i] + SECRET"}},
    .extra = {{"decoding, copying and adding overlap", 6, PART_HOST, .judge = judge_pace},
              RULE("waits for a device that falls behind", 1, look_for_backlog)},
    .demo = {"bmp", SCENE(256, SCENE_STILL), draw_stack},
};
