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

/* A sample of the result is covered if it comes from no more than `margin` samples outside the
 * frame. */
static Placement place(const Plane *plane, const Transform *transform, int margin)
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

/* A frame's transform, in the samples of one of its planes. */
static Transform plane_transform(const StackFormat *format, int plane, const Transform *transform)
{
    Point step = {1, 1}, origin = {0, 0};
    if (format->is_yuv && plane > 0) {
        step = (Point){1 << format->log2_x, 1 << format->log2_y};
        origin = (Point){(step.x - 1) / 2, (step.y - 1) / 2};
    } else if (format->planes == STACK_MOSAIC_PLANES) {
        origin = (Point){plane & 1 ? 0.25 : -0.25, plane & 2 ? 0.25 : -0.25};
    }
    return transform_on_grid(transform, step, origin);
}

/* A frame that is left out has a zeroed placement, which covers nothing. */
cl_mem placements_new(const StackKernels *kernels, const StackFormat *format, const Batch *batch,
                      const StackMeasure *measures, int chroma_margin, RtError *error)
{
    const int count = batch->layout.count * batch->count;
    g_autofree Placement *placements = g_new0(Placement, count);
    for (int i = 0; i < count; i++) {
        const int plane = i / batch->count;
        const StackMeasure *measure = &measures[i % batch->count];
        const Transform transform = plane_transform(format, plane, &measure->transform);
        if (!measure->is_left_out)
            placements[i] =
                place(&batch->layout.planes[plane], &transform, plane ? chroma_margin : 0);
    }
    return rt_buffer(kernels->device, count * sizeof *placements, placements, error);
}

/* Launches accumulate or pack on the strips that hold the vectors from `first` to `end`; `how` is
 * the argument in which they differ. */
static bool move_planes(const StackKernels *kernels, KernelName kernel, const PlacedBatch *placed,
                        int first, int end, RtArg how, cl_mem target, RtError *error)
{
    const Batch *batch = &placed->batch;
    bool ok = true;
    for (int i = 0; ok && i < batch->layout.count; i++) {
        const Plane *plane = &batch->layout.planes[i];
        const int from = MAX(first * LANES - plane->offset, 0);
        const int to = MIN(end * LANES - plane->offset, plane->pitch * plane->height);
        const int top = from / plane->pitch, bottom = (to - 1) / plane->pitch;
        const Items items = {.x = plane->pitch / LANES, .y = (bottom - top) / STRIP_ROWS + 1};
        ok = from >= to ||
             device_launch(kernels, kernel, items,
                           RT_ARGS(RT_ARG(batch->buffer), RT_ARG(*plane), RT_ARG(i), RT_ARG(top),
                                   RT_ARG(batch->count), RT_ARG(placed->placements), how,
                                   RT_ARG(placed->missing), RT_ARG(target)),
                           error);
    }
    return ok;
}

bool placed_accumulate(const StackKernels *kernels, const PlacedBatch *placed, int keep_largest,
                       cl_mem result, RtError *error)
{
    return move_planes(kernels, KERNEL_ACCUMULATE, placed, 0, placed->batch.layout.samples / LANES,
                       RT_ARG(keep_largest), result, error);
}

bool placed_pack(const StackKernels *kernels, const PlacedBatch *placed, const Packing *packing,
                 cl_mem packed, RtError *error)
{
    return move_planes(kernels, KERNEL_PACK, placed, packing->first,
                       packing->first + packing->vectors, RT_ARG(*packing), packed, error);
}
