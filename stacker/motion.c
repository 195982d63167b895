#include "stacker/motion.h"

#include <math.h>

Motion motion_of(const Transform *transform, const PixelFormat *format)
{
    const Point middle = {(format->stack.width - 1) / 2.0, (format->stack.height - 1) / 2.0};
    const Point moved = transform_apply(transform, middle);
    Point across, down;
    transform_steps(transform, middle, &across, &down);
    const int pixels_per_sample = format->mosaic ? 2 : 1;
    const Orientation *turn = &format->orientation;
    const bool is_mirrored = turn->transpose ^ turn->flip_x ^ turn->flip_y;
    const double sine = is_mirrored ? down.x - across.y : across.y - down.x;
    Motion motion = {
        {pixels_per_sample * (moved.x - middle.x), pixels_per_sample * (moved.y - middle.y)},
        atan2(sine, across.x + down.y) * 180 / G_PI,
        hypot(sine, across.x + down.y) / 2};
    orientation_turn(*turn, &motion.shift.x, &motion.shift.y);
    return motion;
}
