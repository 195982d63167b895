#include "kernels/stack/matcher.h"

#include "kernels/stack/coarse.h"
#include "kernels/stack/defects.h"
#include "kernels/stack/landmarks.h"

#include <math.h>

enum {
    MAX_LEVELS = 5,     /* level n is the frame shrunk by 2 to the n */
    SMALLEST_SIDE = 48, /* of a frame that is shrunk */
    LEAST_LANDMARKS = 4,
};

/* What aliasing adds to the error at any level, in its own pixels. */
static const double LEAST_ERROR = 0.012;
/* Blur and parallax can spoil the best level. A frame is then taken from a coarser one: from the
 * next, if CLEAR_AGREEMENT is reached there; or from any, if that is reached at all and the best
 * level still has SOME_AGREEMENT. */
static const double CLEAR_AGREEMENT = 0.7, SOME_AGREEMENT = 0.1;

typedef struct {
    Tracker *tracker; /* NULL if the reference has no detail at this level */
    Guides shrunk;    /* the whole batch at the best level and the last, and otherwise one frame */
} Level;

struct Matcher {
    const StackKernels *kernels;
    Defects defects;
    Guides guides; /* borrowed, at full size */
    StackReference reference;

    Level levels[MAX_LEVELS];
    int best, last; /* the last level is the thumbnails */
    Coarse *coarse;
    Landmarks landmarks;
};

/* Thumbnails are finer than a surface is wide, unless that is slow. */
static int choose_last_level(const Plane *plane)
{
    int level = MAX(plane->width, plane->height) > 2048 ? 4 : 3;
    while (level > 0 && MIN(plane->width, plane->height) >> level < SMALLEST_SIDE)
        level--;
    return level;
}

/* Patches should be precise, and all over the frame, lest they lie on one moving thing. */
static double score_patches(const Patches *patches, int level)
{
    return ldexp(hypot(patches->error, LEAST_ERROR), level) / pow(patches->coverage, 0.25);
}

/* Once the frame can shrink no further, it is blurred. The caller frees the patches. */
static Patches *choose_patches(const float *guide, const Plane *plane, bool is_last)
{
    Patches *best = g_new(Patches, 1);
    patches_choose(best, guide, plane, 1);
    for (int scale = 2; is_last && scale <= MAX_SCALE; scale++) {
        g_autofree Patches *trial = g_new(Patches, 1);
        patches_choose(trial, guide, plane, scale);
        if (score_patches(trial, 0) < score_patches(best, 0))
            *best = *trial;
    }
    return best;
}

/* Takes a level's patches from the reference, and makes it the best if it scores below *best. */
static bool make_level(Matcher *matcher, int index, double *best, RtError *error)
{
    const StackKernels *kernels = matcher->kernels;
    Level *level = &matcher->levels[index];
    const Plane *plane = &level->shrunk.plane;
    float *guide;
    if (!guides_init(&level->shrunk, kernels, &matcher->guides.plane, 1 << index, 1, error) ||
        !guides_shrink(kernels, &matcher->guides, 0, 1, &level->shrunk, error) ||
        !(guide = guides_map(kernels, &level->shrunk, 1, error)))
        return false;
    g_autofree Patches *patches = choose_patches(guide, plane, index == matcher->last);
    if (index == matcher->last) {
        matcher->coarse = coarse_new(plane->width, plane->height, plane->pitch);
        coarse_set_reference(matcher->coarse, guide);
        landmarks_find(&matcher->landmarks, guide, plane);
    }
    if (score_patches(patches, index) < *best) {
        *best = score_patches(patches, index);
        matcher->best = index;
        matcher->reference = patches->is_cut ? STACK_REFERENCE_CUT : STACK_REFERENCE_GOOD;
    }
    return device_unmap(kernels, level->shrunk.buffer, guide, error) &&
           (patches->count == 0 ||
            (level->tracker = tracker_new(kernels, g_steal_pointer(&patches), 1 << index,
                                          &level->shrunk, error)));
}

static bool holds_batch(const Matcher *matcher, int level)
{
    return level == matcher->last || (level == matcher->best && level > 0);
}

static bool make_levels(Matcher *matcher, int batch_frames, RtError *error)
{
    double best = INFINITY;
    bool ok = true;
    for (int i = 0; ok && i <= matcher->last; i++)
        ok = make_level(matcher, i, &best, error);
    for (int i = 0; ok && i <= matcher->last; i++) {
        Guides *shrunk = &matcher->levels[i].shrunk;
        if (i <= matcher->best || i == matcher->last)
            device_release(&shrunk->buffer);
        if (holds_batch(matcher, i))
            ok = guides_init(shrunk, matcher->kernels, &matcher->guides.plane, 1 << i, batch_frames,
                             error);
    }
    return ok;
}

Matcher *matcher_new(const StackKernels *kernels, const Guides *guides, const float *pattern,
                     int batch_frames, RtError *error)
{
    Matcher *matcher = g_new(Matcher, 1);
    *matcher = (Matcher){kernels, .guides = *guides, .reference = STACK_REFERENCE_BLANK,
                         .last = choose_last_level(&guides->plane)};
    if (!defects_find(&matcher->defects, kernels, guides, pattern, batch_frames, error) ||
        !defects_hide(&matcher->defects, kernels, &matcher->guides, 1, error) ||
        !make_levels(matcher, batch_frames, error))
        g_clear_pointer(&matcher, matcher_free);
    return matcher;
}

void matcher_free(Matcher *matcher)
{
    if (!matcher)
        return;
    for (int i = 0; i < MAX_LEVELS; i++) {
        tracker_free(matcher->levels[i].tracker);
        device_release(&matcher->levels[i].shrunk.buffer);
    }
    defects_clear(&matcher->defects);
    coarse_free(matcher->coarse);
    g_free(matcher);
}

StackReference matcher_reference(const Matcher *matcher)
{
    return matcher->reference;
}

bool matcher_load(Matcher *matcher, const Guides *guides, int count, RtError *error)
{
    matcher->guides = *guides;
    bool ok = defects_hide(&matcher->defects, matcher->kernels, &matcher->guides, count, error);
    for (int i = 0; ok && i <= matcher->last; i++)
        if (holds_batch(matcher, i))
            ok = guides_shrink(matcher->kernels, &matcher->guides, 0, count,
                               &matcher->levels[i].shrunk, error);
    return ok;
}

/* There is just one frame, unless the level is the best. */
static bool follow(const Matcher *matcher, int index, int first, int count, Match *matches,
                   RtError *error)
{
    const Level *level = &matcher->levels[index];
    if (index == 0 || holds_batch(matcher, index))
        return tracker_follow(level->tracker, index ? &level->shrunk : &matcher->guides, first,
                              count, matches, error);
    return guides_shrink(matcher->kernels, &matcher->guides, first, 1, &level->shrunk, error) &&
           tracker_follow(level->tracker, &level->shrunk, 0, 1, matches, error);
}

/* A level that finds nothing passes on the guess that it was given. */
static bool descend(const Matcher *matcher, int frame, Match *match, RtError *error)
{
    Match coarser = {0};
    int clear_level = 0; /* the finest with a clear match, if any */
    double quality = 0;
    for (int level = matcher->last; level > matcher->best; level--) {
        Match trial = {.transform = match->transform};
        if (matcher->levels[level].tracker && !follow(matcher, level, frame, 1, &trial, error))
            return false;
        if (!trial.is_found)
            continue;
        *match = coarser = trial;
        quality = fmax(quality, trial.quality);
        clear_level = trial.agreement > CLEAR_AGREEMENT ? level : clear_level;
    }
    if (!follow(matcher, matcher->best, frame, 1, match, error))
        return false;
    if (!match->is_found && clear_level &&
        (clear_level == matcher->best + 1 || match->agreement > SOME_AGREEMENT))
        *match =
            (Match){coarser.transform, true, .support = coarser.support / 4, .quality = quality};
    return true;
}

/* Makes a guess for each frame from its thumbnail. One with nothing to go on is not `is_found`. */
static bool guess_from_thumbnails(Matcher *matcher, int first, int count, Search search,
                                  const Transform *like, Match *matches, RtError *error)
{
    const Guides *thumbnails = &matcher->levels[matcher->last].shrunk;
    float *values = guides_map(matcher->kernels, thumbnails, first + count, error);
    if (!values)
        return false;
    const float *own = values + (size_t)first * thumbnails->plane.frame_samples;
    const int bin = 1 << matcher->last;
    Transform guesses[MAX_TRACKED_FRAMES] = {transform_shrunk(like, bin)};
    bool has_guess = true;
    if (search == SEARCH_LANDMARKS) {
        Landmarks landmarks;
        landmarks_find(&landmarks, own, &thumbnails->plane);
        has_guess = landmarks_match(&matcher->landmarks, &landmarks, guesses) >= LEAST_LANDMARKS;
    } else {
        coarse_measure(matcher->coarse, own, count, guesses[0], guesses);
    }
    for (int i = 0; i < count; i++)
        matches[i] = (Match){transform_shrunk(&guesses[i], 1.0 / bin), .is_found = has_guess};
    return device_unmap(matcher->kernels, thumbnails->buffer, values, error);
}

bool matcher_search(Matcher *matcher, int first, int count, const Transform *like, Match *matches,
                    RtError *error)
{
    return guess_from_thumbnails(matcher, first, count, SEARCH_SHIFTS, like, matches, error) &&
           follow(matcher, matcher->best, first, count, matches, error);
}

bool matcher_search_one(Matcher *matcher, int frame, Search search, const Transform *guess,
                        Match *match, RtError *error)
{
    *match = (Match){*guess, .is_found = true};
    if (search == SEARCH_NEAR)
        return follow(matcher, matcher->best, frame, 1, match, error);
    return (search == SEARCH_AROUND ||
            guess_from_thumbnails(matcher, frame, 1, search, guess, match, error)) &&
           (!match->is_found || descend(matcher, frame, match, error));
}
