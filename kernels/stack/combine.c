#include "kernels/stack/combine.h"

#include "kernels/stack/colour.h"
#include "kernels/stack/placement.h"
#include "kernels/stack/rank.h"

#include <string.h>

enum {
    /* A float adds up this many 16-bit samples exactly. Then the sums move to doubles on the host.
     */
    FRAMES_PER_SUM = 256,
    /* Moved samples fall between the camera's steps, and are stored this many bits finer. */
    FRACTION_BITS = 4,
    /* Enough that a covered pixel never mixes in chroma from outside the frame. */
    CHROMA_MARGIN = 2,
};

struct Combiner {
    const StackKernels *kernels;
    CombinerSpec spec;
    Packing packing;
    cl_mem placements[STACK_MAX_PLANES];
    cl_mem missing; /* how many of the frames do not cover each sample */
    int frames;

    cl_mem values; /* float planes: the sums, maxima or ranked values */
    int frames_in_sums;
    double *totals; /* the sums of earlier frames */
    Store *store;
    cl_mem moved; /* a batch of YUV, on its way to RGB */

    cl_mem rgb;
    float *mapped_result;
};

static bool is_ranked(const CombinerSpec *spec)
{
    return spec->options->method == STACK_MEDIAN || spec->options->method == STACK_SIGMA;
}

static bool is_max_of_yuv(const CombinerSpec *spec)
{
    return spec->options->method == STACK_MAX && spec->format->is_yuv;
}

/* Whether frames are combined just as they come, which needs no placements. */
static bool is_unmoved(const CombinerSpec *spec)
{
    return !spec->options->align && !(is_ranked(spec) && spec->layout.type == SAMPLE_FLOAT);
}

static Packing choose_packing(const CombinerSpec *spec)
{
    Packing packing = {.type = SAMPLE_U16, .gain = 1, .uncovered = ABSENT};
    int bits = spec->format->bits;
    if (spec->layout.type == SAMPLE_FLOAT) {
        /* With the dark frame gone, half of a black sky's noise is negative. */
        bits = 16;
        packing.gain = 7 << 13;
        packing.bias = 1 << 12;
    } else if (spec->options->align) {
        bits = MIN(16, bits + FRACTION_BITS);
        packing.gain = (float)(1 << (bits - spec->format->bits));
    } else {
        packing.type = spec->layout.type;
    }
    packing.largest = (float)((1 << bits) - 1);
    packing.vector_stride = is_ranked(spec) ? spec->batch_frames : 1;
    packing.frame_stride = is_ranked(spec) ? 1 : spec->layout.samples / LANES;
    return packing;
}

size_t combiner_least_sample_bytes(const CombinerSpec *spec)
{
    const Layout stored = layout_as(&spec->layout, choose_packing(spec).type);
    return is_ranked(spec) ? store_least_bytes(&stored, spec->batch_frames) : 0;
}

static size_t value_bytes(const Combiner *combiner)
{
    return combiner->spec.layout.samples * sizeof(float);
}

static bool make_buffers(Combiner *combiner, RtError *error)
{
    const StackKernels *kernels = combiner->kernels;
    const CombinerSpec *spec = &combiner->spec;
    bool ok = device_zeros(kernels, value_bytes(combiner), &combiner->missing, error);
    for (int i = 0; ok && i < spec->layout.count; i++)
        ok = device_buffer(kernels, MAX_BATCH_FRAMES * sizeof(Placement), &combiner->placements[i],
                           error);
    const size_t rgb_bytes = colour_layout(spec->format).samples * sizeof(float);
    const size_t moved_bytes = (size_t)spec->layout.samples * spec->batch_frames * SAMPLE_U16;
    if (is_max_of_yuv(spec))
        return ok && device_zeros(kernels, rgb_bytes, &combiner->rgb, error) &&
               (!spec->options->align ||
                device_buffer(kernels, moved_bytes, &combiner->moved, error));
    return ok && device_zeros(kernels, value_bytes(combiner), &combiner->values, error) &&
           (!spec->format->is_yuv || device_buffer(kernels, rgb_bytes, &combiner->rgb, error));
}

Combiner *combiner_new(const StackKernels *kernels, const CombinerSpec *spec, RtError *error)
{
    Combiner *combiner = g_new0(Combiner, 1);
    combiner->kernels = kernels;
    combiner->spec = *spec;
    combiner->packing = choose_packing(spec);
    if (is_ranked(spec)) {
        const Layout stored = layout_as(&spec->layout, combiner->packing.type);
        combiner->store = store_new(kernels, &stored, spec->batch_frames,
                                    spec->options->sample_bytes, spec->options->scratch_folder);
    }
    if (!make_buffers(combiner, error))
        g_clear_pointer(&combiner, combiner_free);
    return combiner;
}

static cl_mem result_buffer(const Combiner *combiner)
{
    return combiner->rgb ? combiner->rgb : combiner->values;
}

void combiner_free(Combiner *combiner)
{
    if (!combiner)
        return;
    RtError ignored;
    if (combiner->mapped_result)
        device_unmap(combiner->kernels, result_buffer(combiner), combiner->mapped_result, &ignored);
    for (int i = 0; i < STACK_MAX_PLANES; i++)
        device_release(&combiner->placements[i]);
    device_release(&combiner->missing);
    device_release(&combiner->values);
    device_release(&combiner->moved);
    device_release(&combiner->rgb);
    store_free(combiner->store);
    g_free(combiner->totals);
    g_free(combiner);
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

static bool place_frames(Combiner *combiner, int count, const StackMeasure *measures,
                         RtError *error)
{
    const CombinerSpec *spec = &combiner->spec;
    bool ok = true;
    for (int i = 0; ok && i < spec->layout.count; i++) {
        const int margin = i > 0 && is_max_of_yuv(spec) ? CHROMA_MARGIN : 0;
        Placement placements[MAX_BATCH_FRAMES] = {0};
        for (int frame = 0; frame < count; frame++) {
            const Transform transform =
                plane_transform(spec->format, i, &measures[frame].transform);
            if (!measures[frame].is_left_out)
                placements[frame] = placement_new(&spec->layout.planes[i], &transform, margin);
        }
        ok = device_write(combiner->kernels, combiner->placements[i], placements,
                          count * sizeof(Placement), error);
    }
    return ok;
}

/* Launches accumulate or pack on one plane; `how` is the argument in which they differ. */
static bool move_plane(const Combiner *combiner, KernelName kernel, const Batch *batch, int index,
                       RtArg how, cl_mem target, RtError *error)
{
    const Plane *plane = &batch->layout.planes[index];
    const Items items = {.x = plane->pitch / LANES,
                         .y = (plane->height + STRIP_ROWS - 1) / STRIP_ROWS};
    return device_launch(combiner->kernels, kernel, items,
                         RT_ARGS(RT_ARG(batch->buffer), RT_ARG(*plane), RT_ARG(batch->count),
                                 RT_ARG(combiner->placements[index]), how,
                                 RT_ARG(combiner->missing), RT_ARG(target)),
                         error);
}

static bool move_planes(const Combiner *combiner, KernelName kernel, const Batch *batch, RtArg how,
                        cl_mem target, RtError *error)
{
    bool ok = true;
    for (int i = 0; ok && i < batch->layout.count; i++)
        ok = move_plane(combiner, kernel, batch, i, how, target, error);
    return ok;
}

static bool add_to_max_of_yuv(Combiner *combiner, const Batch *batch, RtError *error)
{
    const StackFormat *format = combiner->spec.format;
    if (!combiner->moved)
        return colour_to_rgb(combiner->kernels, format, batch, 1, true, combiner->rgb, error);
    /* What a frame does not cover is black, which never wins. */
    Packing packing = combiner->packing;
    for (int i = 0; i < batch->layout.count; i++) {
        packing.uncovered = i ? (packing.largest + 1) / 2 : 0;
        if (!move_plane(combiner, KERNEL_PACK, batch, i, RT_ARG(packing), combiner->moved, error))
            return false;
    }
    const Batch moved = {combiner->moved, layout_as(&batch->layout, packing.type), batch->count};
    return colour_to_rgb(combiner->kernels, format, &moved, packing.gain, true, combiner->rgb,
                         error);
}

/* Moves the sums into the totals, or for the last time replaces them with the means. */
static bool settle_sums(Combiner *combiner, bool is_last, RtError *error)
{
    float *sums = device_map(combiner->kernels, combiner->values, CL_MAP_READ | CL_MAP_WRITE,
                             value_bytes(combiner), error);
    if (!sums)
        return false;
    const int samples = combiner->spec.layout.samples;
    if (!is_last && !combiner->totals)
        combiner->totals = g_new0(double, samples);
    double *totals = combiner->totals;
    int *missing = is_last ? device_map(combiner->kernels, combiner->missing, CL_MAP_READ,
                                        value_bytes(combiner), error)
                           : NULL;
    if (missing) {
        for (int i = 0; i < samples; i++)
            sums[i] = (float)((sums[i] + (totals ? totals[i] : 0)) /
                              MAX(1, combiner->frames - missing[i]));
    } else if (!is_last) {
        for (int i = 0; i < samples; i++)
            totals[i] += sums[i];
        memset(sums, 0, value_bytes(combiner));
    }
    combiner->frames_in_sums = 0;
    return device_unmap(combiner->kernels, combiner->values, sums, error) &&
           (!is_last ||
            (missing && device_unmap(combiner->kernels, combiner->missing, missing, error)));
}

static bool add_to_store(Combiner *combiner, const Batch *batch, RtError *error)
{
    if (is_unmoved(&combiner->spec))
        return store_add_unmoved(combiner->store, batch, error);
    cl_mem chunk = store_add(combiner->store, batch->count, error);
    return chunk &&
           move_planes(combiner, KERNEL_PACK, batch, RT_ARG(combiner->packing), chunk, error);
}

static bool accumulate(Combiner *combiner, const Batch *batch, RtError *error)
{
    const int keep_largest = combiner->spec.options->method == STACK_MAX;
    if (!keep_largest && combiner->frames_in_sums + batch->count > FRAMES_PER_SUM &&
        !settle_sums(combiner, false, error))
        return false;
    combiner->frames_in_sums += keep_largest ? 0 : batch->count;
    if (!is_unmoved(&combiner->spec))
        return move_planes(combiner, KERNEL_ACCUMULATE, batch, RT_ARG(keep_largest),
                           combiner->values, error);
    const int vectors = batch->layout.samples / LANES;
    return device_launch(combiner->kernels, KERNEL_ACCUMULATE_UNMOVED, (Items){.x = vectors},
                         RT_ARGS(RT_ARG(batch->buffer), RT_ARG(batch->layout.type), RT_ARG(vectors),
                                 RT_ARG(batch->count), RT_ARG(keep_largest),
                                 RT_ARG(combiner->values)),
                         error);
}

bool combiner_add(Combiner *combiner, const Batch *batch, const StackMeasure *measures,
                  RtError *error)
{
    combiner->frames += batch->count;
    if (!is_unmoved(&combiner->spec) && !place_frames(combiner, batch->count, measures, error))
        return false;
    if (combiner->store)
        return add_to_store(combiner, batch, error);
    return is_max_of_yuv(&combiner->spec) ? add_to_max_of_yuv(combiner, batch, error)
                                          : accumulate(combiner, batch, error);
}

static bool rank_store(Combiner *combiner, RtError *error)
{
    const Ranking ranking = {.vectors = combiner->spec.layout.samples / LANES,
                             .bits = (int)g_bit_storage((gulong)combiner->packing.largest),
                             .step = combiner->spec.step * combiner->packing.gain,
                             .missing = combiner->missing,
                             .result = combiner->values};
    const bool ok =
        rank_samples(combiner->kernels, combiner->store, &ranking, combiner->spec.options, error);
    g_clear_pointer(&combiner->store, store_free);
    return ok;
}

bool combiner_finish(Combiner *combiner, StackResult *result, RtError *error)
{
    const CombinerSpec *spec = &combiner->spec;
    const StackFormat *format = spec->format;
    const Packing scale = is_ranked(spec) ? combiner->packing : (Packing){.gain = 1};
    if ((spec->options->method == STACK_MEAN && !settle_sums(combiner, true, error)) ||
        (is_ranked(spec) && !rank_store(combiner, error)))
        return false;

    const Batch values = {combiner->values, layout_as(&spec->layout, SAMPLE_FLOAT), 1};
    if (format->is_yuv && values.buffer &&
        !colour_to_rgb(combiner->kernels, format, &values, scale.gain, false, combiner->rgb, error))
        return false;

    const Layout layout = colour_layout(format);
    combiner->mapped_result = device_map(combiner->kernels, result_buffer(combiner), CL_MAP_READ,
                                         layout.samples * sizeof(float), error);
    if (!combiner->mapped_result)
        return false;
    *result = (StackResult){.pitch = layout.planes[0].pitch, .gain = 1};
    for (int i = 0; i < layout.count; i++)
        result->planes[i] = combiner->mapped_result + layout.planes[i].offset;
    if (!format->is_yuv) {
        result->gain = 1 / (scale.gain * (format->white - format->black));
        result->bias = -(scale.bias + format->black * scale.gain) * result->gain;
    }
    return true;
}
