/* Where the points of one picture lie in another: a homography, of which shifts, rotation and scale
 * are special cases. The middle of the top left pixel is (0, 0), and y runs down. */
#pragma once

#include <stdbool.h>

typedef struct {
    double x, y;
} Point;

typedef struct {
    double m[3][3]; /* takes (x, y, 1) to a multiple of the same */
} Transform;

static const Transform UNMOVED = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

Transform transform_shift(Point shift);

/* The shift, rotation and scale that take from[0] to to[0], and from[1] to to[1]. */
Transform transform_between(const Point from[2], const Point to[2]);

/* `first`, and then `second`. */
Transform transform_then(const Transform *first, const Transform *second);

/* The same motion, for a plane whose sample (i, j) lies at origin + (i, j) * step. */
Transform transform_on_grid(const Transform *transform, Point step, Point origin);

/* The same motion in pictures shrunk by `bin`; or, with 1 / bin, back again. */
Transform transform_shrunk(const Transform *transform, double bin);

static inline Point transform_apply(const Transform *transform, Point at)
{
    const double(*m)[3] = transform->m, scale = 1 / (m[2][0] * at.x + m[2][1] * at.y + m[2][2]);
    return (Point){(m[0][0] * at.x + m[0][1] * at.y + m[0][2]) * scale,
                   (m[1][0] * at.x + m[1][1] * at.y + m[1][2]) * scale};
}

/* Where a step of one pixel across, and one down, leads from `at`. */
void transform_steps(const Transform *transform, Point at, Point *across, Point *down);

bool transform_is_shift(const Transform *transform);

/* The furthest apart that the two put a corner of a picture. */
double transform_distance(const Transform *a, const Transform *b, int width, int height);
