/* Tells the kernels how a frame lies on the result. */
#pragma once

#include "kernels/stack/device.h"

/* For a plane whose content has moved by the transform, in its own samples. A sample of the result
 * is covered if it comes from no more than `margin` samples outside the frame. A zeroed placement
 * covers nothing. */
Placement placement_new(const Plane *plane, const Transform *transform, int margin);
