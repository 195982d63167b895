#include "kernels/stack/align.h"

#include <math.h>

/* A match with CERTAIN agreement needs no second look unless the scene has jumped. One with LIKELY
 * agreement, or nearly what is usual in this video, needs no wide search. */
static const double CERTAIN = 0.9, LIKELY = 0.75, NEARLY = 0.85, JUMP_PIXELS = 9;
/* A match that goes on from the frame before wins with this part of another's support; one from a
 * wide search needs more than the other has. */
static const double AS_GOOD = 0.95, HALF_AS_GOOD = 0.6, BETTER = 1.05;
/* Bricks and rings half match in many places. So a match of less than this quality is believed only
 * within this part of the frame from the one before. */
static const double CONVINCING = 0.4, NEARBY = 0.06;
/* Searches that start this close together end at one place. */
static const double SAME_PIXELS = 2;
/* A shift this near a whole number is taken as one, and the frame is copied, not filtered. */
static const double SNAP = 0.01;

bool aligner_start(Aligner *aligner, const StackKernels *kernels, const Guides *guides,
                   const float *pattern, int batch_frames, RtError *error)
{
    *aligner = (Aligner){matcher_new(kernels, guides, pattern, batch_frames, error), UNMOVED, 1};
    return aligner->matcher != NULL;
}

static double distance(const Plane *plane, const Transform *a, const Transform *b)
{
    return transform_distance(a, b, plane->width, plane->height);
}

static bool is_unmoved(const Plane *plane, const Transform *transform)
{
    return distance(plane, transform, &UNMOVED) < SAME_PIXELS / 2;
}

static void prefer(Match *match, const Match *other, double share)
{
    if (other->is_found && (!match->is_found || other->support > share * match->support))
        *match = *other;
}

/* A thumbnail misleads where detail is faint or repeats, or where something bright moves. So a
 * frame is sought again where the one before was, and then, as a tripod has it, where the reference
 * is. */
static bool look_near(const Aligner *aligner, const Plane *plane, int frame, Match *match,
                      RtError *error)
{
    /* A scene that was on the move seldom returns exactly, but the sensor's marks never left. */
    const bool is_home = is_unmoved(plane, &match->transform);
    const bool is_certain = match->is_found && match->agreement >= CERTAIN && !is_home;
    Match other;
    if (!match->is_found || distance(plane, &match->transform, &aligner->last) >
                                (is_certain ? JUMP_PIXELS : SAME_PIXELS)) {
        if (!matcher_search_one(aligner->matcher, frame, SEARCH_NEAR, &aligner->last, &other,
                                error))
            return false;
        prefer(match, &other, is_home && other.is_wide ? HALF_AS_GOOD : AS_GOOD);
    }
    if (!(match->is_found && match->agreement >= CERTAIN) &&
        distance(plane, &match->transform, &UNMOVED) > SAME_PIXELS) {
        if (!matcher_search_one(aligner->matcher, frame, SEARCH_NEAR, &UNMOVED, &other, error))
            return false;
        if (is_unmoved(plane, &other.transform))
            prefer(match, &other, match->is_wide ? AS_GOOD : HALF_AS_GOOD);
    }
    return true;
}

static bool look_widely(Aligner *aligner, int frame, Match *match, RtError *error)
{
    static const Search searches[] = {SEARCH_SHIFTS, SEARCH_AROUND, SEARCH_LANDMARKS};
    const double enough = fmin(LIKELY, NEARLY * aligner->usual_agreement);
    for (size_t i = 0; i < G_N_ELEMENTS(searches); i++) {
        if (match->is_found && match->agreement >= enough) {
            aligner->usual_agreement = fmax(aligner->usual_agreement, match->agreement);
            return true;
        }
        Match other;
        if (!matcher_search_one(aligner->matcher, frame, searches[i], &aligner->last, &other,
                                error))
            return false;
        prefer(match, &other, BETTER);
    }
    if (match->is_found && match->agreement > 0)
        aligner->usual_agreement = match->agreement;
    return true;
}

static bool is_believed(const Aligner *aligner, const Plane *plane, const Match *match)
{
    return match->is_found &&
           (match->quality > CONVINCING || distance(plane, &match->transform, &aligner->last) <
                                               NEARBY * MAX(plane->width, plane->height));
}

static Transform snap(Transform transform)
{
    for (int axis = 0; axis < 2 && transform_is_shift(&transform); axis++) {
        double *shift = &transform.m[axis][2];
        *shift = fabs(*shift - round(*shift)) < SNAP ? round(*shift) + 0.0 : *shift;
    }
    return transform;
}

bool aligner_measure(Aligner *aligner, const Guides *guides, int count, StackMeasure *measures,
                     RtError *error)
{
    if (matcher_reference(aligner->matcher) == STACK_REFERENCE_BLANK)
        return true;
    if (!matcher_load(aligner->matcher, guides, count, error))
        return false;
    Match matches[MAX_TRACKED_FRAMES];
    for (int frame = 0; frame < count; frame++) {
        Match *match = &matches[frame % MAX_TRACKED_FRAMES];
        if ((match == matches &&
             !matcher_search(aligner->matcher, frame, MIN(count - frame, MAX_TRACKED_FRAMES),
                             &aligner->last, matches, error)) ||
            !look_near(aligner, &guides->plane, frame, match, error) ||
            !look_widely(aligner, frame, match, error))
            return false;
        measures[frame].is_left_out = !is_believed(aligner, &guides->plane, match);
        if (!measures[frame].is_left_out)
            measures[frame].transform = aligner->last = snap(match->transform);
    }
    return true;
}
