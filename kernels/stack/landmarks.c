#include "kernels/stack/landmarks.h"

#include "kernels/stack/coarse.h"

#include <math.h>
#include <string.h>

/* Pairs are drawn from this many of the strongest spots of each picture. */
enum { FROM_LEADERS = 12, TO_LEADERS = 24, BORDER = 2, WIDE_BLURS = 4 };

/* In the thumbnail's pixels. */
static const double SHORTEST_PAIR = 8, SAME_PLACE = 1.2;
static const double MOST_ZOOM = 1.35;

/* By (1 2 1) / 4 each way. */
static void blur(float *values, float *spare, int width, int height)
{
    for (int y = 0; y < height; y++) {
        const float *above = values + MAX(y - 1, 0) * width, *row = values + y * width;
        const float *below = values + MIN(y + 1, height - 1) * width;
#pragma omp simd
        for (int x = 0; x < width; x++)
            spare[y * width + x] = above[x] + 2 * row[x] + below[x];
    }
    for (int y = 0; y < height; y++) {
        const float *row = spare + y * width;
        for (int x = 0; x < width; x++)
            values[y * width + x] =
                (row[MAX(x - 1, 0)] + 2 * row[x] + row[MIN(x + 1, width - 1)]) / 16;
    }
}

/* A difference of Gaussians, in unpadded rows, for the caller to free. */
static float *band_pass(const float *thumbnail, const Plane *plane)
{
    const int width = plane->width, area = width * plane->height;
    float *narrow = g_new0(float, area);
    g_autofree float *spare = g_new0(float, area);
    for (int y = 0; y < plane->height; y++)
        memcpy(narrow + y * width, thumbnail + y * plane->pitch, width * sizeof(float));
    blur(narrow, spare, width, plane->height);
    g_autofree float *wide = g_memdup2(narrow, area * sizeof(float));
    for (int i = 0; i < WIDE_BLURS; i++)
        blur(wide, spare, width, plane->height);
    for (int i = 0; i < area; i++)
        narrow[i] -= wide[i];
    return narrow;
}

/* How sharply the values peak or dip at `at` in the flattest direction, or 0 if they do not. An
 * edge, or the ring round a star, has next to nothing. */
static float spot_strength(const float *at, int width)
{
    const float sign = *at < 0 ? -1 : 1;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            if ((x || y) && sign * at[y * width + x] >= sign * *at)
                return 0;
    const float xx = sign * (2 * *at - at[-1] - at[1]),
                yy = sign * (2 * *at - at[-width] - at[width]);
    const float xy = (at[width + 1] + at[-width - 1] - at[width - 1] - at[1 - width]) / 4;
    return sign * fmaxf(0, (xx + yy) / 2 - hypotf((xx - yy) / 2, xy));
}

static void keep_if_strong(Landmarks *landmarks, Landmark spot)
{
    int at = landmarks->count;
    landmarks->count = MIN(at + 1, MAX_LANDMARKS);
    for (; at > 0 && fabsf(landmarks->list[at - 1].strength) < fabsf(spot.strength); at--)
        if (at < MAX_LANDMARKS)
            landmarks->list[at] = landmarks->list[at - 1];
    if (at < MAX_LANDMARKS)
        landmarks->list[at] = spot;
}

void landmarks_find(Landmarks *landmarks, const float *thumbnail, const Plane *plane)
{
    const int width = plane->width;
    g_autofree float *values = band_pass(thumbnail, plane);
    landmarks->count = 0;
    for (int y = BORDER; y < plane->height - BORDER; y++)
        for (int x = BORDER; x < width - BORDER; x++) {
            const float *at = values + y * width + x, strength = spot_strength(at, width);
            const float sign = strength < 0 ? -1 : 1;
            if (strength != 0)
                keep_if_strong(
                    landmarks,
                    (Landmark){{x + parabola_peak(sign * at[-1], sign * *at, sign * at[1]),
                                y + parabola_peak(sign * at[-width], sign * *at, sign * at[width])},
                               strength});
        }
}

static double squared_distance(Point a, Point b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static bool are_alike(const Landmark *a, const Landmark *b)
{
    return (a->strength < 0) == (b->strength < 0);
}

/* Counts those of the strongest `most` that land on one like them. */
static int count_landed(const Landmarks *from, int most, const Landmarks *to,
                        const Transform *transform)
{
    int landed = 0;
    for (int i = 0; i < MIN(most, from->count); i++) {
        const Point place = transform_apply(transform, from->list[i].place);
        for (int j = 0; j < MIN(2 * most, to->count); j++)
            if (squared_distance(place, to->list[j].place) < SAME_PLACE * SAME_PLACE &&
                are_alike(&from->list[i], &to->list[j])) {
                landed++;
                break;
            }
    }
    return landed;
}

/* Tries `a` and `b` on each pair of `to` that is about as long. A third leader must land before all
 * are counted. */
static void try_pair(const Landmarks *from, const Landmark *a, const Landmark *b,
                     const Landmarks *to, int *most, Transform *best)
{
    const double length = squared_distance(a->place, b->place), zoom = MOST_ZOOM * MOST_ZOOM;
    const Landmark *const end = to->list + MIN(to->count, TO_LEADERS);
    for (const Landmark *c = to->list; length > SHORTEST_PAIR * SHORTEST_PAIR && c < end; c++)
        for (const Landmark *d = to->list; are_alike(a, c) && d < end; d++) {
            const double other = squared_distance(c->place, d->place);
            if (!are_alike(b, d) || other > length * zoom || other * zoom < length)
                continue;
            const Transform trial =
                transform_between((Point[]){a->place, b->place}, (Point[]){c->place, d->place});
            const int landed = count_landed(from, FROM_LEADERS, to, &trial) > 2
                                   ? count_landed(from, MAX_LANDMARKS, to, &trial)
                                   : 0;
            if (landed > *most) {
                *most = landed;
                *best = trial;
            }
        }
}

int landmarks_match(const Landmarks *from, const Landmarks *to, Transform *transform)
{
    int most = 0;
    for (int a = 1; a < MIN(from->count, FROM_LEADERS) && most < MAX_LANDMARKS / 2; a++)
        for (int b = 0; b < a; b++)
            try_pair(from, &from->list[a], &from->list[b], to, &most, transform);
    return most;
}
