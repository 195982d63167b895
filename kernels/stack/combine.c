#include "kernels/stack/combine.h"

#include "kernels/stack/colour.h"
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
    /* How calibrated samples are stored. With the dark gone, half of a black sky's noise is
       negative. */
    CALIBRATED_BLACK = 1 << 12,
    CALIBRATED_RANGE = 7 << 13,
};

struct Combiner {
    const StackKernels *kernels;
    CombinerSpec spec;
    Packing packing;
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

static bool is_calibrated(const CombinerSpec *spec)
{
    return spec->layout.type == SAMPLE_FLOAT;
}

/* For whole frames, one after the other. */
static Packing choose_packing(const CombinerSpec *spec)
{
    const int bits =
        spec->options->align ? MIN(16, spec->format->bits + FRACTION_BITS) : spec->format->bits;
    const int vectors = spec->layout.samples / LANES;
    const float middle = (float)(1 << (bits - 1));
    Packing packing = {.vectors = vectors,
                       .vector_stride = 1,
                       .frame_stride = vectors,
                       .gain = (float)(1 << (bits - spec->format->bits)),
                       .largest = 2 * middle - 1,
                       .uncovered = {ABSENT, ABSENT, ABSENT, ABSENT}};
    /* For the maximum, what a frame does not cover is black, which never wins. */
    if (!is_ranked(spec))
        memcpy(packing.uncovered, (float[4]){0, middle, middle}, sizeof packing.uncovered);
    return packing;
}

static StoreSpec store_spec(const CombinerSpec *spec, cl_mem missing)
{
    return (StoreSpec){is_calibrated(spec) ? layout_as(&spec->layout, SAMPLE_U16) : spec->layout,
                       spec->batch_frames, spec->options->align, choose_packing(spec), missing};
}

size_t combiner_least_sample_bytes(const CombinerSpec *spec)
{
    const StoreSpec store = store_spec(spec, NULL);
    return is_ranked(spec) ? store_least_bytes(&store) : 0;
}

static size_t value_bytes(const Combiner *combiner)
{
    return combiner->spec.layout.samples * sizeof(float);
}

static bool make_buffers(Combiner *combiner, RtError *error)
{
    const StackKernels *kernels = combiner->kernels;
    const CombinerSpec *spec = &combiner->spec;
    const bool ok = device_zeros(kernels, value_bytes(combiner), &combiner->missing, error);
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
    if (!make_buffers(combiner, error)) {
        g_clear_pointer(&combiner, combiner_free);
    } else if (is_ranked(spec)) {
        const StoreSpec store = store_spec(spec, combiner->missing);
        combiner->store =
            store_new(kernels, &store, spec->options->sample_bytes, spec->options->scratch_folder);
    }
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
    device_release(&combiner->missing);
    device_release(&combiner->values);
    device_release(&combiner->moved);
    device_release(&combiner->rgb);
    store_free(combiner->store);
    g_free(combiner->totals);
    g_free(combiner);
}

static bool add_to_max_of_yuv(Combiner *combiner, const PlacedBatch *placed, RtError *error)
{
    const StackKernels *kernels = combiner->kernels;
    const StackFormat *format = combiner->spec.format;
    const Batch *batch = &placed->batch;
    if (!placed->placements)
        return colour_to_rgb(kernels, format, batch, 1, true, combiner->rgb, error);
    const Batch moved = {combiner->moved, layout_as(&batch->layout, SAMPLE_U16), batch->count};
    return placed_pack(kernels, placed, &combiner->packing, combiner->moved, error) &&
           colour_to_rgb(kernels, format, &moved, combiner->packing.gain, true, combiner->rgb,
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

/* On a CPU the store takes the very buffer that the frames were unpacked into, and gives an empty
 * one for it. A GPU's is in the host's memory. */
static bool add_to_store(Combiner *combiner, Batch *batch, cl_mem placements, RtError *error)
{
    const RtDevice *device = combiner->kernels->device;
    cl_mem *chunk = store_add(combiner->store, batch->count, placements, error);
    if (!chunk)
        return false;
    const int samples = batch->layout.samples * batch->count, vectors = samples / LANES;
    const float gain = CALIBRATED_RANGE, bias = CALIBRATED_BLACK;
    if (is_calibrated(&combiner->spec))
        return device_launch(combiner->kernels, KERNEL_QUANTISE, (Items){.x = vectors},
                             RT_ARGS(RT_ARG(batch->buffer), RT_ARG(vectors), RT_ARG(gain),
                                     RT_ARG(bias), RT_ARG(*chunk)),
                             error);
    if (!device->is_cpu)
        return rt_check(clEnqueueCopyBuffer(device->queue, batch->buffer, *chunk, 0, 0,
                                            (size_t)samples * batch->layout.type, 0, NULL, NULL),
                        "keeping frames", error);
    cl_mem empty = *chunk;
    *chunk = batch->buffer;
    batch->buffer = empty;
    return true;
}

static bool accumulate(Combiner *combiner, const PlacedBatch *placed, RtError *error)
{
    const Batch *batch = &placed->batch;
    const int keep_largest = combiner->spec.options->method == STACK_MAX;
    if (!keep_largest && combiner->frames_in_sums + batch->count > FRAMES_PER_SUM &&
        !settle_sums(combiner, false, error))
        return false;
    combiner->frames_in_sums += keep_largest ? 0 : batch->count;
    if (placed->placements)
        return placed_accumulate(combiner->kernels, placed, keep_largest, combiner->values, error);
    const int vectors = batch->layout.samples / LANES;
    return device_launch(combiner->kernels, KERNEL_ACCUMULATE_UNMOVED, (Items){.x = vectors},
                         RT_ARGS(RT_ARG(batch->buffer), RT_ARG(batch->layout.type), RT_ARG(vectors),
                                 RT_ARG(batch->count), RT_ARG(keep_largest),
                                 RT_ARG(combiner->values)),
                         error);
}

bool combiner_add(Combiner *combiner, Batch *batch, const StackMeasure *measures, RtError *error)
{
    const CombinerSpec *spec = &combiner->spec;
    combiner->frames += batch->count;
    PlacedBatch placed = {*batch, .missing = combiner->missing};
    if (spec->options->align &&
        !(placed.placements = placements_new(combiner->kernels, spec->format, batch, measures,
                                             is_max_of_yuv(spec) ? CHROMA_MARGIN : 0, error)))
        return false;
    const bool ok = combiner->store       ? add_to_store(combiner, batch, placed.placements, error)
                    : is_max_of_yuv(spec) ? add_to_max_of_yuv(combiner, &placed, error)
                                          : accumulate(combiner, &placed, error);
    device_release(&placed.placements);
    return ok;
}

/* What a sample of the batches is multiplied by, on its way to `values`. */
static float stored_gain(const Combiner *combiner)
{
    if (!is_ranked(&combiner->spec))
        return 1;
    return is_calibrated(&combiner->spec) ? CALIBRATED_RANGE : combiner->packing.gain;
}

static bool rank_store(Combiner *combiner, RtError *error)
{
    const Ranking ranking = {.vectors = combiner->spec.layout.samples / LANES,
                             .bits = (int)g_bit_storage((gulong)combiner->packing.largest),
                             .step = combiner->spec.step * stored_gain(combiner),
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
    const float gain = stored_gain(combiner),
                bias = is_ranked(spec) && is_calibrated(spec) ? CALIBRATED_BLACK : 0;
    if ((spec->options->method == STACK_MEAN && !settle_sums(combiner, true, error)) ||
        (is_ranked(spec) && !rank_store(combiner, error)))
        return false;

    const Batch values = {combiner->values, layout_as(&spec->layout, SAMPLE_FLOAT), 1};
    if (format->is_yuv && values.buffer &&
        !colour_to_rgb(combiner->kernels, format, &values, gain, false, combiner->rgb, error))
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
        result->gain = 1 / (gain * (format->white - format->black));
        result->bias = -(bias + format->black * gain) * result->gain;
    }
    return true;
}
