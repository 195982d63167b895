#include "kernels/stack/transform.h"

#include <math.h>

Transform transform_shift(Point shift)
{
    return (Transform){{{1, 0, shift.x}, {0, 1, shift.y}, {0, 0, 1}}};
}

Transform transform_between(const Point from[2], const Point to[2])
{
    const Point u = {from[1].x - from[0].x, from[1].y - from[0].y};
    const Point v = {to[1].x - to[0].x, to[1].y - to[0].y};
    const double length = u.x * u.x + u.y * u.y;
    const double a = (u.x * v.x + u.y * v.y) / length, b = (u.x * v.y - u.y * v.x) / length;
    return (Transform){{{a, -b, to[0].x - a * from[0].x + b * from[0].y},
                        {b, a, to[0].y - b * from[0].x - a * from[0].y},
                        {0, 0, 1}}};
}

Transform transform_then(const Transform *first, const Transform *second)
{
    Transform both = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            for (int i = 0; i < 3; i++)
                both.m[row][column] += second->m[row][i] * first->m[i][column];
    return both;
}

Transform transform_on_grid(const Transform *transform, Point step, Point origin)
{
    /* The products below would round a whole shift. */
    if (transform_is_shift(transform))
        return transform_shift((Point){transform->m[0][2] / step.x, transform->m[1][2] / step.y});
    const Transform from_grid = {{{step.x, 0, origin.x}, {0, step.y, origin.y}, {0, 0, 1}}};
    const Transform to_grid = {
        {{1 / step.x, 0, -origin.x / step.x}, {0, 1 / step.y, -origin.y / step.y}, {0, 0, 1}}};
    const Transform moved = transform_then(&from_grid, transform);
    return transform_then(&moved, &to_grid);
}

Transform transform_shrunk(const Transform *transform, double bin)
{
    return transform_on_grid(transform, (Point){bin, bin}, (Point){(bin - 1) / 2, (bin - 1) / 2});
}

void transform_steps(const Transform *transform, Point at, Point *across, Point *down)
{
    const double(*m)[3] = transform->m, scale = 1 / (m[2][0] * at.x + m[2][1] * at.y + m[2][2]);
    const Point to = transform_apply(transform, at);
    *across = (Point){(m[0][0] - m[2][0] * to.x) * scale, (m[1][0] - m[2][0] * to.y) * scale};
    *down = (Point){(m[0][1] - m[2][1] * to.x) * scale, (m[1][1] - m[2][1] * to.y) * scale};
}

bool transform_is_shift(const Transform *transform)
{
    const double(*m)[3] = transform->m;
    return m[0][0] == 1 && m[1][1] == 1 && m[2][2] == 1 && m[0][1] == 0 && m[1][0] == 0 &&
           m[2][0] == 0 && m[2][1] == 0;
}

double transform_distance(const Transform *a, const Transform *b, int width, int height)
{
    double furthest = 0;
    for (int i = 0; i < 4; i++) {
        const Point corner = {i & 1 ? width - 1 : 0, i & 2 ? height - 1 : 0};
        const Point first = transform_apply(a, corner), second = transform_apply(b, corner);
        furthest = fmax(furthest, hypot(first.x - second.x, first.y - second.y));
    }
    return furthest;
}
