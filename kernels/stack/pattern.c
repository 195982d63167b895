#include "kernels/stack/pattern.h"

#include "kernels/stack/matcher.h"

#include <math.h>
#include <stdlib.h>

/* Frames are still if this share of them is within this many pixels of the reference. */
static const double STILL_SHARE = 0.7, STILL_PIXELS = 0.4;
/* The late frame is replaced whenever the video has grown this many times as long. */
static const double LATER = 1.15;
/* Up to this far, movement is only a tremble. */
static const double TREMBLE_PIXELS = 2;
/* What is left is the scene if it matches this well, this many pixels from where the frame was put.
 */
static const double LEAST_QUALITY = 0.45, LEAST_PIXELS = 2;

void pattern_finder_clear(PatternFinder *finder)
{
    device_release(&finder->first.guide.buffer);
    device_release(&finder->middles[0].guide.buffer);
    device_release(&finder->middles[1].guide.buffer);
    device_release(&finder->late.guide.buffer);
}

/* Stripes hold a frame in one direction only. */
static bool is_held(const Transform *transform, const Plane *plane)
{
    const Point middle = {plane->width / 2.0, plane->height / 2.0},
                to = transform_apply(transform, middle);
    return fmin(fabs(to.x - middle.x), fabs(to.y - middle.y)) < STILL_PIXELS;
}

static bool is_still(const PatternFinder *finder)
{
    return (double)finder->still_frames >= STILL_SHARE * (double)finder->frames;
}

static bool keep(KeptFrame *kept, KeptFrame now, const StackKernels *kernels, const Guides *guides,
                 int frame, RtError *error)
{
    kept->number = now.number;
    kept->transform = now.transform;
    return (kept->guide.buffer ||
            guides_init(&kept->guide, kernels, &guides->plane, 1, 1, error)) &&
           guides_shrink(kernels, guides, frame, 1, &kept->guide, error);
}

bool pattern_finder_watch(PatternFinder *finder, const StackKernels *kernels, const Guides *guides,
                          int count, const StackMeasure *measures, RtError *error)
{
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        if (measures[i].is_left_out)
            continue;
        const long number = finder->frames++;
        finder->still_frames += is_held(&measures[i].transform, &guides->plane);
        if (!is_still(finder))
            continue;
        const KeptFrame now = {.transform = measures[i].transform, number};
        if ((number & (number - 1)) == 0)
            ok = keep(number ? &finder->middles[g_bit_storage(number) % 2] : &finder->first, now,
                      kernels, guides, i, error);
        if (number > 1 && (double)number > LATER * (double)finder->late.number)
            ok = ok && keep(&finder->late, now, kernels, guides, i, error);
    }
    return ok;
}

/* Sets the least and the greatest of three guides. */
static bool find_range(const Guides *const three[3], const StackKernels *kernels, float *least,
                       float *most, RtError *error)
{
    const int count = three[0]->plane.frame_samples;
    if (!device_read(kernels, three[0]->buffer, least, count * sizeof(float), error) ||
        !device_read(kernels, three[1]->buffer, most, count * sizeof(float), error))
        return false;
    float *third = guides_map(kernels, three[2], 1, error);
    if (!third)
        return false;
#pragma omp simd
    for (int i = 0; i < count; i++) {
        const float low = MIN(least[i], most[i]), high = MAX(least[i], most[i]);
        least[i] = MIN(third[i], low);
        most[i] = MAX(third[i], high);
    }
    return device_unmap(kernels, three[2]->buffer, third, error);
}

/* A still scene that trembles changes along its edges, and those changes can pass for a scene that
 * moves. They are no larger than the edges, though. Fourth powers give noise little weight. */
static bool is_only_trembling(const float *least, const float *most, const Plane *plane)
{
    double on_edges = 0, elsewhere = 0;
    for (int y = 1; y < plane->height - 1; y++)
        for (int i = y * plane->pitch + 1; i < y * plane->pitch + plane->width - 1; i += 2) {
            const float across =
                MAX(fabsf(least[i] - least[i - 1]), fabsf(least[i] - least[i + 1]));
            const float down = MAX(fabsf(least[i] - least[i - plane->pitch]),
                                   fabsf(least[i] - least[i + plane->pitch]));
            const double change = most[i] - least[i], weight = change * change * change * change;
            const bool is_on_edge = change < TREMBLE_PIXELS * (across + down);
            on_edges += weight * is_on_edge;
            elsewhere += weight * !is_on_edge;
        }
    return on_edges >= elsewhere;
}

static bool has_moved(Matcher *matcher, const KeptFrame *first, const KeptFrame *frame, bool *moved,
                      RtError *error)
{
    static const Search searches[] = {SEARCH_SHIFTS, SEARCH_LANDMARKS};
    const Plane *plane = &frame->guide.plane;
    bool ok = matcher_load(matcher, &frame->guide, 1, error);
    *moved = false;
    for (size_t i = 0; ok && !*moved && i < G_N_ELEMENTS(searches); i++) {
        Match match = {0};
        ok = matcher_search_one(matcher, 0, searches[i], &UNMOVED, &match, error);
        const Transform found = transform_then(&first->transform, &match.transform);
        *moved = ok && match.is_found && match.quality > LEAST_QUALITY && match.is_wide &&
                 transform_distance(&found, &frame->transform, plane->width, plane->height) >
                     LEAST_PIXELS;
    }
    return ok;
}

bool pattern_find(const PatternFinder *finder, const StackKernels *kernels, float **pattern,
                  RtError *error)
{
    *pattern = NULL;
    const KeptFrame *middle = finder->middles;
    middle += labs(2 * middle[1].number - finder->late.number) <
              labs(2 * middle[0].number - finder->late.number);
    const Guides *const three[] = {&finder->first.guide, &middle->guide, &finder->late.guide};
    if (!three[0]->buffer || !three[1]->buffer || !three[2]->buffer || !is_still(finder))
        return true;
    const Plane *plane = &three[0]->plane;
    g_autofree float *least = g_new(float, plane->frame_samples);
    g_autofree float *most = g_new(float, plane->frame_samples);
    if (!find_range(three, kernels, least, most, error))
        return false;
    if (is_only_trembling(least, most, plane))
        return true;
    Matcher *matcher = matcher_new(kernels, three[0], least, 1, error);
    bool ok = matcher != NULL, moves = false;
    for (int i = 0; ok && !moves && matcher_reference(matcher) != STACK_REFERENCE_BLANK && i < 2;
         i++)
        ok = has_moved(matcher, &finder->first, i ? middle : &finder->late, &moves, error);
    matcher_free(matcher);
    if (moves)
        *pattern = g_steal_pointer(&least);
    return ok;
}
