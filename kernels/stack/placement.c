#include "kernels/stack/placement.h"

#include <math.h>

static double sinc(double x)
{
    return x == 0 ? 1 : sin(G_PI * x) / (G_PI * x);
}

static void lanczos_weights(double fraction, float weights[TAPS])
{
    const int lobes = TAPS / 2;
    double exact[TAPS], total = 0;
    for (int tap = 0; tap < TAPS; tap++) {
        const double distance = tap - (lobes - 1) - fraction;
        total += exact[tap] = sinc(distance) * sinc(distance / lobes);
    }
    for (int tap = 0; tap < TAPS; tap++)
        weights[tap] = (float)(exact[tap] / total);
}

static Placement place_shifted(const Plane *plane, double shift_x, double shift_y, int margin)
{
    const int near_x = (int)lround(shift_x), near_y = (int)lround(shift_y);
    Placement placement = {
        .dx = (int)floor(shift_x),
        .dy = (int)floor(shift_y),
        .is_whole = shift_x == near_x && shift_y == near_y,
        .left = CLAMP(-near_x - margin, 0, plane->width),
        .top = CLAMP(-near_y - margin, 0, plane->height),
        .right = CLAMP(plane->width - near_x + margin, 0, plane->width),
        .bottom = CLAMP(plane->height - near_y + margin, 0, plane->height),
    };
    if (!placement.is_whole) {
        lanczos_weights(shift_x - placement.dx, placement.across);
        lanczos_weights(shift_y - placement.dy, placement.down);
    }
    return placement;
}

Placement placement_new(const Plane *plane, const Transform *transform, int margin)
{
    if (transform_is_shift(transform))
        return place_shifted(plane, transform->m[0][2], transform->m[1][2], margin);
    Placement placement = {.is_warped = true,
                           .left = -margin,
                           .top = -margin,
                           .right = plane->width + margin,
                           .bottom = plane->height + margin};
    for (int i = 0; i < 9; i++)
        placement.matrix[i / 3][i % 3] = (float)transform->m[i / 3][i % 3];
    return placement;
}
