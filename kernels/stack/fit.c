#include "kernels/stack/fit.h"

#include "kernels/stack/median.h"

#include <math.h>

/* Each model has the unknowns of the one before, and more. */
enum { SHIFT = 2, SIMILARITY = 4, HOMOGRAPHY = 8 };
enum { ROUNDS = 4, LEAST_FOR_SIMILARITY = 4, LEAST_CELLS_FOR_HOMOGRAPHY = 9 };

/* In pixels. A patch agrees within AGREEMENT, and has its full say within TOLERANCE plus the noise.
 */
static const double AGREEMENT = 1.5, TOLERANCE = 0.1;
/* More unknowns must each explain this many times the noise's variance, and together move the
 * patches by this many pixels. */
static const double SIGNIFICANT = 16, LEAST_TURN = 0.03, LEAST_PERSPECTIVE = 0.1;

/* The square of the distance, in the directions that the patch can tell. */
static double squared_error(const Sighting *sighting, const Transform *transform)
{
    const Point to = transform_apply(transform, sighting->patch->centre);
    const double x = sighting->place.x - to.x, y = sighting->place.y - to.y;
    return sighting->peak.xx * x * x + 2 * sighting->peak.xy * x * y + sighting->peak.yy * y * y;
}

static double support(const Sighting *sightings, int count, const Transform *transform)
{
    double votes = 0;
    for (int i = 0; i < count; i++)
        votes += sightings[i].patch->vote / (1 + 4 * squared_error(&sightings[i], transform));
    return votes;
}

/* Corrects the guess by each patch, and by pairs of them, and takes what most others support. A
 * pair has a handicap: it could join a moving thing to its background. */
static Transform find_consensus(const Sighting *sightings, int count, const Transform *guess)
{
    Transform best = *guess;
    double most = 0;
    for (int i = 0; i < count; i++) {
        const Sighting *one = &sightings[i], *other = &sightings[(i + count / 2) % count];
        const Point from[] = {transform_apply(guess, one->patch->centre),
                              transform_apply(guess, other->patch->centre)};
        const Point to[] = {one->place, other->place};
        const bool is_pair = hypot(from[1].x - from[0].x, from[1].y - from[0].y) > MAX_PATCH_SIDE;
        for (int paired = 0; paired <= is_pair; paired++) {
            const Transform change =
                paired ? transform_between(from, to)
                       : transform_shift((Point){to[0].x - from[0].x, to[0].y - from[0].y});
            const Transform trial = transform_then(guess, &change);
            const double votes = support(sightings, count, &trial) * (paired ? 0.8 : 1);
            if (votes > most) {
                most = votes;
                best = trial;
            }
        }
        if (most > 0.9 * count)
            break;
    }
    return best;
}

/* The normal equations of least squares, for places in units of the picture's size. */
typedef struct {
    double matrix[HOMOGRAPHY][HOMOGRAPHY], right[HOMOGRAPHY]; /* the lower triangle */
    double squares, weight;
    int patches, cells; /* that have much of a say */
} Equations;

static void add_sighting(Equations *sums, const Sighting *sighting, double weight, int size)
{
    const double x = sighting->patch->centre.x / size, y = sighting->patch->centre.y / size;
    const double u = sighting->place.x / size, v = sighting->place.y / size;
    /* What each unknown adds to the patch's movement; the last entry is that movement. */
    const double across[] = {1, 0, x, -y, x, y, -u * x, -u * y, u - x};
    const double down[] = {0, 1, y, x, -y, x, -v * x, -v * y, v - y};
    const Peak *peak = &sighting->peak;
    for (int i = 0; i <= HOMOGRAPHY; i++) {
        const double a = weight * (peak->xx * across[i] + peak->xy * down[i]);
        const double b = weight * (peak->xy * across[i] + peak->yy * down[i]);
        double *row = i < HOMOGRAPHY ? sums->matrix[i] : sums->right;
        for (int j = 0; j <= MIN(i, HOMOGRAPHY - 1); j++)
            row[j] += a * across[j] + b * down[j];
        if (i == HOMOGRAPHY)
            sums->squares += a * across[i] + b * down[i];
    }
    sums->weight += weight;
}

/* A patch that is far further off than most loses its say. A few of great contrast may be one
 * moving thing, so none weighs much more than is usual. */
static Equations weigh(const Sighting *sightings, int count, const Transform *transform, int size)
{
    float errors[MAX_PATCHES], near[MAX_PATCHES] = {0}, powers[MAX_PATCHES] = {0};
    int agreeing = 0;
    for (int i = 0; i < count; i++) {
        errors[i] = (float)squared_error(&sightings[i], transform);
        powers[i] = sightings[i].patch->power;
        if (errors[i] < AGREEMENT * AGREEMENT)
            near[agreeing++] = errors[i];
    }
    const double allowed = 12 * median_of(near, MAX(agreeing, 1)) + TOLERANCE * TOLERANCE;
    const double most_power = 3 * median_of(powers, count);
    Equations sums = {0};
    for (int i = 0; i < count; i++) {
        const Patch *patch = sightings[i].patch;
        const double doubt = 1 + errors[i] / allowed;
        add_sighting(&sums, &sightings[i], fmin(1, patch->power / most_power) / (doubt * doubt),
                     size);
        sums.patches += doubt < 2;
        sums.cells += doubt < 2 && patch->vote == 1;
    }
    return sums;
}

/* Cholesky's method, in place, with the first half of the solution. The square of each entry of
 * `right` is then what its unknown explains beyond those before it. */
static void factorise(Equations *sums)
{
    double(*m)[HOMOGRAPHY] = sums->matrix;
    for (int i = 0; i < HOMOGRAPHY; i++) {
        for (int j = 0; j <= i; j++) {
            for (int k = 0; k < j; k++)
                m[i][j] -= m[i][k] * m[j][k];
            m[i][j] = j < i ? m[i][j] / m[j][j] : sqrt(fmax(m[i][i], 1e-12 * sums->weight));
        }
        for (int k = 0; k < i; k++)
            sums->right[i] -= m[i][k] * sums->right[k];
        sums->right[i] /= m[i][i];
    }
}

/* An F-test of the model with `more` unknowns against the one with `fewer`. */
static bool is_worth(const Equations *sums, int fewer, int more, double least_movement)
{
    double left = sums->squares, gain = 0;
    for (int i = 0; i < more; i++) {
        left -= sums->right[i] * sums->right[i];
        gain += i < fewer ? 0 : sums->right[i] * sums->right[i];
    }
    return gain / (more - fewer) > SIGNIFICANT * left / (2 * sums->patches - more) &&
           gain > least_movement * least_movement * sums->weight;
}

static Transform solve(Equations *sums, int size)
{
    factorise(sums);
    int unknowns = SHIFT;
    if (sums->patches >= LEAST_FOR_SIMILARITY &&
        is_worth(sums, SHIFT, SIMILARITY, LEAST_TURN / size))
        unknowns = SIMILARITY;
    if (sums->cells >= LEAST_CELLS_FOR_HOMOGRAPHY &&
        is_worth(sums, SIMILARITY, HOMOGRAPHY, LEAST_PERSPECTIVE / size))
        unknowns = HOMOGRAPHY;
    double p[HOMOGRAPHY] = {0};
    for (int i = unknowns - 1; i >= 0; i--) {
        p[i] = sums->right[i];
        for (int k = i + 1; k < unknowns; k++)
            p[i] -= sums->matrix[k][i] * p[k];
        p[i] /= sums->matrix[i][i];
    }
    return (Transform){{{1 + p[2] + p[4], p[5] - p[3], p[0] * size},
                        {p[5] + p[3], 1 + p[2] - p[4], p[1] * size},
                        {p[6] / size, p[7] / size, 1}}};
}

Transform fit_transform(Sighting *sightings, int count, const Transform *guess, int size)
{
    Transform transform = find_consensus(sightings, count, guess);
    for (int round = 0; round < ROUNDS; round++) {
        Equations sums = weigh(sightings, count, &transform, size);
        /* A few patches cannot measure a rotation, but that is no reason to give one up. */
        if (sums.patches < LEAST_FOR_SIMILARITY && !transform_is_shift(&transform))
            break;
        const Transform before = transform;
        transform = solve(&sums, size);
        if (transform_distance(&before, &transform, size, size) < 0.005)
            break;
    }
    for (int i = 0; i < count; i++)
        sightings[i].agrees = squared_error(&sightings[i], &transform) < AGREEMENT * AGREEMENT;
    return transform;
}
