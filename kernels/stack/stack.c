/* Gathers frames into batches, and sends each through calibration, measurement and combination. */
#include "kernels/stack/align.h"
#include "kernels/stack/colour.h"
#include "kernels/stack/combine.h"
#include "kernels/stack/pattern.h"

#include <math.h>

enum { SMALL_BATCH_BYTES = 3 << 20, LEAST_BATCH_BYTES = 12 << 20, MOST_BATCH_BYTES = 64 << 20 };

/* While the host fills one inbox, the device works on the other. */
typedef struct {
    cl_mem buffer;
    uint8_t *mapped;
    cl_event is_mapped;
} Inbox;

struct Stack {
    const StackKernels *kernels;
    StackOptions options;
    StackFormat format, combined_format;
    int batch_frames;

    Inbox inboxes[2], *inbox;
    Batch filling;

    Calibration calibration;
    cl_mem detail_sums;
    Aligner aligner;
    PatternFinder pattern_finder;
    Combiner *combiner;
};

static bool is_calibrated(const StackOptions *options)
{
    return options->dark || options->flat;
}

static Layout input_layout(const StackFormat *format)
{
    return layout_new(format->bits > 8 ? SAMPLE_U16 : SAMPLE_U8, format->planes, format->width,
                      format->height, format->log2_x, format->log2_y);
}

static size_t frame_bytes(const Layout *layout)
{
    return (size_t)layout->samples * layout->type;
}

/* Describes the batches after calibration. The spec borrows `combined`, which receives their
 * format. */
static CombinerSpec combiner_spec(const StackFormat *format, const StackOptions *options,
                                  StackFormat *combined)
{
    CombinerSpec spec = {combined, options, input_layout(format), .step = 1};
    *combined = *format;
    if (is_calibrated(options)) {
        *combined = (StackFormat){format->width, format->height, 16, format->planes, .white = 1};
        spec.layout = colour_layout(format);
        spec.step = 1 / (float)((1 << format->bits) - 1);
    }
    const size_t batch_bytes =
        options->has_small_batches
            ? SMALL_BATCH_BYTES
            : CLAMP(options->batch_bytes, LEAST_BATCH_BYTES, MOST_BATCH_BYTES);
    spec.batch_frames = (int)CLAMP(batch_bytes / frame_bytes(&spec.layout), 1, MAX_BATCH_FRAMES);
    return spec;
}

size_t stack_working_bytes(const StackFormat *format, const StackOptions *options)
{
    StackFormat combined;
    const CombinerSpec spec = combiner_spec(format, options, &combined);
    const Layout result = colour_layout(format);
    /* Two inboxes and a shrunk or calibrated batch; for the maximum, a moved one too. */
    const size_t batches =
        (options->method == STACK_MAX ? 5 : 3) * frame_bytes(&spec.layout) * spec.batch_frames;
    /* Values and counts; then the state of the ranking, or the totals. */
    const bool is_ranked = combiner_least_sample_bytes(&spec) > 0;
    const size_t planes =
        spec.layout.samples * (2 * sizeof(float) + (is_ranked ? 4 : sizeof(double)));
    /* Guides of floats: the batch without its defects, and those kept to find a pattern. The search
     * itself comes last, in memory that decoding has freed. */
    const Plane *luma = &spec.layout.planes[0];
    const size_t guides =
        options->align ? sizeof(float) * luma->pitch * luma->height * (spec.batch_frames + 4) : 0;
    /* The result, unless it takes the samples' place; and gains and biases, on both sides. */
    return batches + planes + guides +
           frame_bytes(&result) * (!is_ranked + (is_calibrated(options) ? 4 : 0));
}

size_t stack_least_sample_bytes(const StackFormat *format, const StackOptions *options)
{
    StackFormat combined;
    const CombinerSpec spec = combiner_spec(format, options, &combined);
    return combiner_least_sample_bytes(&spec);
}

/* The map follows the kernels that read the inbox, and stack_begin_frame waits for it. A map that
 * copies nothing is not safe to wait on with NVIDIA's driver: frames were overwritten on their way
 * to the device. A marker after it is. */
static bool start_mapping(Stack *stack, Inbox *inbox, RtError *error)
{
    cl_int status;
    cl_command_queue queue = stack->kernels->device->queue;
    inbox->mapped = clEnqueueMapBuffer(
        queue, inbox->buffer, CL_FALSE, CL_MAP_WRITE_INVALIDATE_REGION, 0,
        frame_bytes(&stack->filling.layout) * stack->batch_frames, 0, NULL, NULL, &status);
    return rt_check(status, "mapping a buffer", error) &&
           rt_check(clEnqueueMarkerWithWaitList(queue, 0, NULL, &inbox->is_mapped),
                    "mapping a buffer", error) &&
           rt_check(clFlush(queue), "starting the device", error);
}

/* Alignment and sharpness look at luma, or at all the planes together. */
static int guide_planes(const Stack *stack)
{
    return stack->combined_format.is_yuv ? 1 : stack->format.planes;
}

static bool make_parts(Stack *stack, RtError *error)
{
    const StackKernels *kernels = stack->kernels;
    const StackOptions *options = &stack->options;
    const CombinerSpec spec = combiner_spec(&stack->format, options, &stack->combined_format);
    stack->batch_frames = spec.batch_frames;
    for (Inbox *inbox = stack->inboxes; inbox < stack->inboxes + 2; inbox++)
        if (!device_shared(kernels, frame_bytes(&stack->filling.layout) * spec.batch_frames,
                           &inbox->buffer, error) ||
            !start_mapping(stack, inbox, error))
            return false;
    return device_buffer(kernels, sizeof(float) * stack->format.height * spec.batch_frames,
                         &stack->detail_sums, error) &&
           (!is_calibrated(options) ||
            calibration_init(&stack->calibration, kernels, &stack->format, options,
                             spec.batch_frames, error)) &&
           (options->method == STACK_NOTHING ||
            (stack->combiner = combiner_new(kernels, &spec, error)));
}

Stack *stack_new(const StackKernels *kernels, const StackFormat *format,
                 const StackOptions *options, RtError *error)
{
    if ((int64_t)(format->width + LANES) * format->height > STACK_MAX_PIXELS) {
        rt_fail(error, "frames of %dx%d are too large: the limit is %d million pixels",
                format->width, format->height, STACK_MAX_PIXELS / 1000000);
        return NULL;
    }
    Stack *stack = g_new0(Stack, 1);
    stack->kernels = kernels;
    stack->options = *options;
    stack->format = *format;
    stack->inbox = stack->inboxes;
    stack->filling.layout = input_layout(format);
    if (!make_parts(stack, error))
        g_clear_pointer(&stack, stack_free);
    return stack;
}

void stack_free(Stack *stack)
{
    if (!stack)
        return;
    RtError ignored;
    for (Inbox *inbox = stack->inboxes; inbox < stack->inboxes + 2; inbox++) {
        if (inbox->mapped)
            device_unmap(stack->kernels, inbox->buffer, inbox->mapped, &ignored);
        g_clear_pointer(&inbox->is_mapped, clReleaseEvent);
        device_release(&inbox->buffer);
    }
    calibration_clear(&stack->calibration);
    device_release(&stack->detail_sums);
    matcher_free(stack->aligner.matcher);
    pattern_finder_clear(&stack->pattern_finder);
    combiner_free(stack->combiner);
    clFinish(stack->kernels->device->queue);
    g_free(stack);
}

bool stack_begin_frame(Stack *stack, StackPlane planes[STACK_MAX_PLANES], RtError *error)
{
    Inbox *inbox = stack->inbox;
    if (inbox->is_mapped) {
        const cl_int status = clWaitForEvents(1, &inbox->is_mapped);
        g_clear_pointer(&inbox->is_mapped, clReleaseEvent);
        if (!rt_check(status, "stacking frames", error))
            return false;
    }
    const Layout *layout = &stack->filling.layout;
    uint8_t *frame = inbox->mapped + frame_bytes(layout) * stack->filling.count;
    for (int i = 0; i < layout->count; i++) {
        const Plane *plane = &layout->planes[i];
        planes[i] = (StackPlane){frame + (size_t)plane->offset * plane->type,
                                 (size_t)plane->pitch * plane->type, plane->width, plane->height};
    }
    return true;
}

static bool measure_sharpness(Stack *stack, const Batch *batch, StackMeasure *measures,
                              RtError *error)
{
    const Plane *plane = &batch->layout.planes[0];
    const int planes = guide_planes(stack);
    const int rows = plane->height / 2 - 1, columns = plane->width / 2 - 1;
    if (rows < 1 || columns < 1)
        return true;
    g_autofree float *sums = g_malloc_n(batch->count, rows * sizeof(float));
    if (!device_launch(stack->kernels, KERNEL_DETAIL, (Items){.x = rows, .y = batch->count},
                       RT_ARGS(RT_ARG(batch->buffer), RT_ARG(*plane), RT_ARG(planes), RT_ARG(rows),
                               RT_ARG(stack->detail_sums)),
                       error) ||
        !device_read(stack->kernels, stack->detail_sums, sums, sizeof(float) * rows * batch->count,
                     error))
        return false;

    const StackFormat *format = &stack->combined_format;
    const double white = format->is_yuv ? 1 / format->matrix[0][0] : format->white - format->black;
    for (int frame = 0; frame < batch->count; frame++) {
        double squares = 0;
        for (int row = 0; row < rows; row++)
            squares += sums[frame * rows + row];
        /* The kernel's differences are of sums of 4 pixels, a diagonal of sqrt(8) pixels apart. */
        measures[frame].sharpness = sqrt(squares / rows / columns / 8) / (4 * planes * white);
    }
    return true;
}

static bool process(Stack *stack, Batch *batch, bool is_reference_only, RtError *error)
{
    const StackOptions *options = &stack->options;
    if (is_calibrated(options)) {
        if (!calibration_apply(&stack->calibration, stack->kernels, &stack->format, batch, error))
            return false;
        batch = &stack->calibration.batch;
    }
    const Guides guides = {batch->buffer, batch->layout.planes[0], guide_planes(stack)};
    if (options->align && !stack->aligner.matcher &&
        !aligner_start(&stack->aligner, stack->kernels, &guides, options->pattern,
                       stack->batch_frames, error))
        return false;
    if (is_reference_only)
        return true;
    StackMeasure measures[MAX_BATCH_FRAMES];
    for (int i = 0; i < batch->count; i++)
        measures[i] = (StackMeasure){.transform = UNMOVED};
    const bool ok =
        (!options->align ||
         (aligner_measure(&stack->aligner, &guides, batch->count, measures, error) &&
          pattern_finder_watch(&stack->pattern_finder, stack->kernels, &guides, batch->count,
                               measures, error))) &&
        (!options->measure_sharpness || measure_sharpness(stack, batch, measures, error)) &&
        (!stack->combiner || combiner_add(stack->combiner, batch, measures, error));
    for (int i = 0; ok && options->on_frame && i < batch->count; i++)
        options->on_frame(&measures[i], options->context);
    return ok;
}

static bool send_inbox(Stack *stack, bool is_reference_only, RtError *error)
{
    Inbox *inbox = stack->inbox;
    stack->filling.buffer = inbox->buffer;
    const bool ok =
        device_unmap(stack->kernels, inbox->buffer, g_steal_pointer(&inbox->mapped), error) &&
        process(stack, &stack->filling, is_reference_only, error);
    inbox->buffer = stack->filling.buffer;
    stack->filling.count = 0;
    stack->inbox = stack->inboxes + (inbox == stack->inboxes);
    return ok && start_mapping(stack, inbox, error);
}

bool stack_end_frame(Stack *stack, RtError *error)
{
    return ++stack->filling.count < stack->batch_frames || send_inbox(stack, false, error);
}

bool stack_end_reference(Stack *stack, RtError *error)
{
    stack->filling.count++;
    return send_inbox(stack, true, error);
}

StackReference stack_reference(const Stack *stack)
{
    return stack->aligner.matcher ? matcher_reference(stack->aligner.matcher)
                                  : STACK_REFERENCE_BLANK;
}

bool stack_find_pattern(const Stack *stack, float **pattern, RtError *error)
{
    return pattern_find(&stack->pattern_finder, stack->kernels, pattern, error);
}

bool stack_finish(Stack *stack, StackResult *result, RtError *error)
{
    return (stack->filling.count == 0 || send_inbox(stack, false, error)) &&
           (!stack->combiner || combiner_finish(stack->combiner, result, error));
}
