#include "kernels/stack/subpixel.h"

#include <math.h>

enum { REACH = 2, POINTS = 2 * REACH + 1, NEWTON_STEPS = 5 };

/* A step of less than SETTLED pixels leaves an error of far less. */
static const double DAMPING = 0.02, SETTLED = 0.03;

/* The weights that give the value and the slope of the polynomial through POINTS values. */
typedef struct {
    float value[POINTS], slope[POINTS];
} Basis;

/* The pull across and down, and how each changes across and down. */
typedef struct {
    double value[2], change[2][2];
} Pull;

static Basis basis_at(double t)
{
    Basis basis;
#pragma GCC unroll 5
    for (int i = 0; i < POINTS; i++) {
        double value = 1, slope = 0;
#pragma GCC unroll 5
        for (int other = 0; other < POINTS; other++) {
            if (other == i)
                continue;
            const double rate = 1.0 / (i - other), factor = (t - (other - REACH)) * rate;
            slope = slope * factor + value * rate;
            value *= factor;
        }
        basis.value[i] = (float)value;
        basis.slope[i] = (float)slope;
    }
    return basis;
}

static Pull pull_at(const Surface *surface, int x, int y, const Basis *across, const Basis *down)
{
    Pull pull = {0};
    for (int axis = 0; axis < 2; axis++)
        for (int j = 0; j < POINTS; j++) {
            const float *row = &surface->pull[axis][y - REACH + j][x - REACH];
            float value = 0, slope = 0;
#pragma GCC unroll 5
            for (int i = 0; i < POINTS; i++) {
                value += across->value[i] * row[i];
                slope += across->slope[i] * row[i];
            }
            pull.value[axis] += down->value[j] * value;
            pull.change[axis][0] += down->value[j] * slope;
            pull.change[axis][1] += down->slope[j] * value;
        }
    return pull;
}

/* How fast the pulls grow is the correlation of the patch's slopes with the frame's. */
float subpixel_fit(const Surface *surface, int x, int y)
{
    const float growth = surface->pull[0][y][x + 1] - surface->pull[0][y][x - 1] +
                         surface->pull[1][y + 1][x] - surface->pull[1][y - 1][x];
    return surface->slope > 0 ? growth / surface->slope : 0;
}

/* Of places that are as good, as along an edge, the one nearest the middle wins. */
static float find_whole_peak(const Surface *surface, int *x, int *y)
{
    float best = 0;
    *x = *y = SURFACE_CENTRE;
    for (int j = 1; j < SURFACE_SIDE - 1; j++)
        for (int i = 1; i < SURFACE_SIDE - 1; i++) {
            const int away = ABS(2 * i - SURFACE_SIDE + 1) + ABS(2 * j - SURFACE_SIDE + 1);
            const float score = subpixel_fit(surface, i, j) * (1 - 0.005F * (float)away);
            if (score > best) {
                best = score;
                *x = i;
                *y = j;
            }
        }
    return subpixel_fit(surface, *x, *y);
}

/* Newton's method finds where both pulls are zero. The damping keeps it from sliding along an
 * edge. */
Peak subpixel_peak(const Patch *patch, const Surface *surface)
{
    int whole_x, whole_y;
    const double fit = find_whole_peak(surface, &whole_x, &whole_y) / patch->own_fit;
    /* Far too good a fit means that the reference has something bright here that the frame lacks.
     */
    Peak peak = {.likeness = fmin(fit, 1 / fit), .gain = fit * surface->slope / patch->own_slope};
    const int x = CLAMP(whole_x, REACH, SURFACE_SIDE - 1 - REACH);
    const int y = CLAMP(whole_y, REACH, SURFACE_SIDE - 1 - REACH);
    Point at = {whole_x - x, whole_y - y};
    for (int step = 0; step < NEWTON_STEPS; step++) {
        const Basis across = basis_at(at.x), down = basis_at(at.y);
        const Pull pull = pull_at(surface, x, y, &across, &down);
        const double mean = (pull.change[0][0] + pull.change[1][1]) / 2;
        const double xx = fmax(pull.change[0][0], 0) + DAMPING * mean, xy = pull.change[0][1];
        const double yy = fmax(pull.change[1][1], 0) + DAMPING * mean, yx = pull.change[1][0];
        const double determinant = xx * yy - xy * yx;
        if (!(mean > 0 && determinant > 0))
            return (Peak){0};
        const double most_xy = sqrt(xx * yy);
        peak.xx = xx / mean;
        peak.yy = yy / mean;
        peak.xy = CLAMP((xy + yx) / 2, -most_xy, most_xy) / mean;
        const Point move = {(xy * pull.value[1] - yy * pull.value[0]) / determinant,
                            (yx * pull.value[0] - xx * pull.value[1]) / determinant};
        at = (Point){CLAMP(at.x + move.x, -REACH, REACH), CLAMP(at.y + move.y, -REACH, REACH)};
        if (fabs(move.x) + fabs(move.y) < SETTLED)
            break;
    }
    peak.shift = (Point){x - SURFACE_CENTRE + at.x, y - SURFACE_CENTRE + at.y};
    return peak;
}
