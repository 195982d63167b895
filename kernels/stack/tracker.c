#include "kernels/stack/tracker.h"

#include "kernels/stack/fit.h"
#include "kernels/stack/median.h"

#include <math.h>

enum { MOST_ROUNDS = 5 };

/* A patch that is less like the reference than this has been covered, or is elsewhere. */
static const double LEAST_LIKENESS = 0.3;
/* The patches are looked at again if the fit moves one by this many pixels, or changes the step
 * from one of its pixels to the next by this part. A smaller step is not worth resampling for. */
static const double FAR_PIXELS = 1.3, FAR_STEP = 0.004, LEAST_STEP = 0.001;
/* A frame is found by this share of the votes in sight, and of all. Where most patches hold only
 * noise, as round a planet, a share of the strong ones will do. */
static const double SIGHT_SHARE = 0.34, WHOLE_SHARE = 0.12, STRONG_SHARE = 0.65;
/* With less agreement than this, another round would only follow chance. */
static const double HOPELESS = 0.07;
static const double ENOUGH_VOTES = 2.5;
static const double MOST_SCALE = 3, GAIN_RANGE = 2;
static const double WIDE_SHARE = 0.55; /* of a side of the frame */

struct Tracker {
    const StackKernels *kernels;
    Patches *patches;
    int bin;
    cl_mem patterns, windows, surfaces;
};

static Point middle_pixel(const Patches *patches, const Patch *patch)
{
    const int half = patches->side / 2;
    return (Point){patch->left + half, patch->top + half};
}

/* Rounds down, because surfaces reach one pixel further past a guess than before it. */
static Window window_at(const Transform *transform, Point middle, int frame)
{
    const Point to = transform_apply(transform, middle);
    Point across, down;
    transform_steps(transform, middle, &across, &down);
    if (fmax(hypot(across.x - 1, across.y), hypot(down.x, down.y - 1)) < LEAST_STEP) {
        across = (Point){1, 0};
        down = (Point){0, 1};
    }
    return (Window){frame,
                    (float)floor(to.x),
                    (float)floor(to.y),
                    {(float)across.x, (float)across.y},
                    {(float)down.x, (float)down.y}};
}

/* The caller unmaps the surfaces. */
static Surface *correlate(const Tracker *tracker, const Guides *guides, const Window *windows,
                          int frames, RtError *error)
{
    const Patches *patches = tracker->patches;
    const size_t count = (size_t)frames * patches->count;
    if (!device_write(tracker->kernels, tracker->windows, windows, count * sizeof *windows,
                      error) ||
        !device_launch(
            tracker->kernels, KERNEL_CORRELATE, (Items){.x = patches->count, .y = frames},
            RT_ARGS(RT_ARG(guides->buffer), RT_ARG(guides->plane), RT_ARG(guides->planes),
                    RT_ARG(tracker->windows), RT_ARG(tracker->patterns), RT_ARG(patches->count),
                    RT_ARG(patches->side), RT_ARG(tracker->surfaces)),
            error))
        return NULL;
    return device_map(tracker->kernels, tracker->surfaces, CL_MAP_READ, count * sizeof(Surface),
                      error);
}

static void place_windows(const Patches *patches, const Transform *transform, int frame,
                          Window *windows)
{
    for (int p = 0; p < patches->count; p++)
        windows[p] = window_at(transform, middle_pixel(patches, &patches->patches[p]), frame);
}

/* Likeness is counted from how well each patch fits the reference itself. */
static bool measure_own_fits(Tracker *tracker, const Guides *reference, RtError *error)
{
    Patches *patches = tracker->patches;
    Window windows[MAX_PATCHES];
    place_windows(patches, &UNMOVED, 0, windows);
    Surface *surfaces = correlate(tracker, reference, windows, 1, error);
    for (int p = 0; surfaces && p < patches->count; p++) {
        const float fit = subpixel_fit(&surfaces[p], SURFACE_CENTRE, SURFACE_CENTRE);
        patches->patches[p].own_fit = fit > 0 ? fit : INFINITY;
        patches->patches[p].own_slope = surfaces[p].slope;
    }
    return surfaces && device_unmap(tracker->kernels, tracker->surfaces, surfaces, error);
}

Tracker *tracker_new(const StackKernels *kernels, Patches *patches, int bin,
                     const Guides *reference, RtError *error)
{
    enum { MOST_WINDOWS = MAX_TRACKED_FRAMES * MAX_PATCHES };
    Tracker *tracker = g_new(Tracker, 1);
    *tracker = (Tracker){kernels, patches, .bin = bin};
    if (!(tracker->patterns =
              rt_buffer(kernels->device, sizeof patches->patterns, patches->patterns, error)) ||
        !device_buffer(kernels, MOST_WINDOWS * sizeof(Window), &tracker->windows, error) ||
        !device_shared(kernels, MOST_WINDOWS * sizeof(Surface), &tracker->surfaces, error) ||
        !measure_own_fits(tracker, reference, error))
        g_clear_pointer(&tracker, tracker_free);
    return tracker;
}

void tracker_free(Tracker *tracker)
{
    if (!tracker)
        return;
    g_free(tracker->patches);
    device_release(&tracker->patterns);
    device_release(&tracker->windows);
    device_release(&tracker->surfaces);
    g_free(tracker);
}

static int list_sightings(const Patches *patches, const Window *windows, const Surface *surfaces,
                          Sighting *sightings)
{
    int count = 0;
    for (int p = 0; p < patches->count; p++) {
        const Patch *patch = &patches->patches[p];
        const Peak peak = surfaces[p].slope > 0 ? subpixel_peak(patch, &surfaces[p]) : (Peak){0};
        if (!(peak.likeness > LEAST_LIKENESS))
            continue;
        const Window *window = &windows[p];
        const Point middle = middle_pixel(patches, patch);
        const double x = patch->centre.x - middle.x + peak.shift.x;
        const double y = patch->centre.y - middle.y + peak.shift.y;
        sightings[count++] = (Sighting){patch,
                                        {window->x + x * window->across[0] + y * window->down[0],
                                         window->y + x * window->across[1] + y * window->down[1]},
                                        .peak = peak};
    }
    return count;
}

/* Clouds and exposure change the contrast of all patches about alike. Stars that are not the same
 * ones differ each in its own way. Returns the usual gain. */
static double check_gains(Sighting *sightings, int count)
{
    float gains[MAX_PATCHES] = {0};
    int vote_count = 0;
    for (int i = 0; i < count; i++)
        if (sightings[i].agrees && sightings[i].patch->vote == 1)
            gains[vote_count++] = (float)sightings[i].peak.gain;
    const double usual = median_of(gains, MAX(vote_count, 1));
    for (int i = 0; i < count; i++)
        sightings[i].agrees &= sightings[i].peak.gain < usual * GAIN_RANGE &&
                               sightings[i].peak.gain > usual / GAIN_RANGE;
    return usual;
}

/* One star fits any other, so one or two patches are believed only if there is little else, and
 * count for more if they are as bright as they were. */
static void judge(const Patches *patches, const Surface *surfaces, const Sighting *sightings,
                  int count, double gain, Match *match)
{
    double all = 0, in_sight = 0, all_strong = 0, agreeing = 0, alike = 0, strong = 0,
           strong_alike = 0;
    for (int p = 0; p < patches->count; p++) {
        const Patch *patch = &patches->patches[p];
        all += patch->vote;
        in_sight += surfaces[p].slope >= 0 ? patch->vote : 0;
        all_strong += patch->vote * fminf(patch->power, patches->strong_power);
    }
    for (const Sighting *sighting = sightings; sighting < sightings + count; sighting++) {
        const double vote = sighting->agrees ? sighting->patch->vote : 0;
        agreeing += vote;
        alike += vote * sighting->peak.likeness;
        const double strength = vote * fminf(sighting->patch->power, patches->strong_power);
        strong += strength;
        strong_alike += strength * sighting->peak.likeness;
    }
    match->agreement = agreeing / in_sight;
    match->support = alike / all;
    match->quality = fmax(alike / in_sight, strong_alike / all_strong);
    if (agreeing < ENOUGH_VOTES)
        match->quality *= pow(fmin(gain, 1 / gain), 2);
    match->is_found = (match->agreement > SIGHT_SHARE && match->support > WHOLE_SHARE &&
                       agreeing > fmin(CLAMP(all / 4, 1.5, ENOUGH_VOTES), all / 2)) ||
                      strong > STRONG_SHARE * all_strong;
}

static double extent_of(const Sighting *sightings, int count, const Plane *plane)
{
    Point least = {plane->width, plane->height}, most = {0, 0};
    for (int i = 0; i < count; i++) {
        const Point centre = sightings[i].patch->centre;
        if (sightings[i].agrees) {
            least = (Point){fmin(least.x, centre.x), fmin(least.y, centre.y)};
            most = (Point){fmax(most.x, centre.x), fmax(most.y, centre.y)};
        }
    }
    return fmin((most.x - least.x) / plane->width, (most.y - least.y) / plane->height);
}

static bool moves_windows(const Patches *patches, const Transform *before, const Transform *after)
{
    for (int p = 0; p < patches->count; p++) {
        const Point centre = patches->patches[p].centre;
        const Point from = transform_apply(before, centre), to = transform_apply(after, centre);
        Point steps[4];
        transform_steps(before, centre, &steps[0], &steps[1]);
        transform_steps(after, centre, &steps[2], &steps[3]);
        if (fmax(fabs(to.x - from.x), fabs(to.y - from.y)) > FAR_PIXELS ||
            fmax(fabs(steps[2].x - steps[0].x), fabs(steps[2].y - steps[0].y)) > FAR_STEP)
            return true;
    }
    return false;
}

/* A fit to chance matches can fold the frame over, or blow it up. */
static bool is_plausible(const Transform *transform, const Plane *plane)
{
    for (int i = 0; i < 4; i++) {
        Point across, down;
        transform_steps(transform, (Point){i & 1 ? plane->width : 0, i & 2 ? plane->height : 0},
                        &across, &down);
        if (!(across.x * down.y - across.y * down.x > 1 / (MOST_SCALE * MOST_SCALE) &&
              fmax(hypot(across.x, across.y), hypot(down.x, down.y)) < MOST_SCALE))
            return false;
    }
    return true;
}

/* Returns whether the frame needs another round. */
static bool update(const Tracker *tracker, const Plane *plane, const Window *windows,
                   const Surface *surfaces, Match *match)
{
    const Patches *patches = tracker->patches;
    Sighting sightings[MAX_PATCHES];
    const int count = list_sightings(patches, windows, surfaces, sightings);
    *match = (Match){.transform = match->transform};
    if (count == 0)
        return false;
    const Transform guess = transform_shrunk(&match->transform, tracker->bin);
    const Transform fitted =
        fit_transform(sightings, count, &guess, MAX(plane->width, plane->height));
    if (!is_plausible(&fitted, plane))
        return false;
    match->transform = transform_shrunk(&fitted, 1.0 / tracker->bin);
    const double gain = check_gains(sightings, count);
    judge(patches, surfaces, sightings, count, gain, match);
    match->is_wide = extent_of(sightings, count, plane) > WIDE_SHARE;
    return match->agreement > HOPELESS && moves_windows(patches, &guess, &fitted);
}

bool tracker_follow(Tracker *tracker, const Guides *guides, int first, int count, Match *matches,
                    RtError *error)
{
    const int patches = tracker->patches->count;
    int pending[MAX_TRACKED_FRAMES];
    for (int i = 0; i < count; i++)
        pending[i] = i;
    for (int round = 0; count > 0 && round < MOST_ROUNDS; round++) {
        Window windows[MAX_TRACKED_FRAMES * MAX_PATCHES] = {0};
        for (int i = 0; i < count; i++) {
            const Transform guess = transform_shrunk(&matches[pending[i]].transform, tracker->bin);
            place_windows(tracker->patches, &guess, first + pending[i], windows + i * patches);
        }
        Surface *surfaces = correlate(tracker, guides, windows, count, error);
        if (!surfaces)
            return false;
        int unsettled = 0;
        for (int i = 0; i < count; i++)
            if (update(tracker, &guides->plane, windows + i * patches, surfaces + i * patches,
                       &matches[pending[i]]))
                pending[unsettled++] = pending[i];
        count = unsettled;
        if (!device_unmap(tracker->kernels, tracker->surfaces, surfaces, error))
            return false;
    }
    return true;
}
