#include "footage.h"

enum { MOST_PIXELS_TO_EXPLAIN = 10000 };

bool is_scene(Shape shape)
{
    return shape.variant >= SCENE_STILL;
}

Scene *scene_of(Shape shape)
{
    const bool has_trails = shape.variant == SCENE_WITH_TRAILS;
    return scene_new(&(SceneSpec){.width = (int)shape.x,
                                  .height = (int)shape.y,
                                  .seed = 5,
                                  .noise = has_trails ? 10 : 20,
                                  .jitter = shape.variant == SCENE_SHAKEN ? SCENE_JITTER : 0,
                                  .whole_pixels = true,
                                  .streak_every = has_trails});
}

static void film_scene(Shape shape, Array *frames)
{
    Scene *scene = scene_of(shape);
    const size_t pixels = frames->layout.width;
    for (size_t frame = 0; frame < shape.z; frame++) {
        g_autofree float *luma = scene_frame(scene, SCENE_LUMA, (int)frame);
        for (size_t i = 0; i < pixels; i++)
            array_set(frames, frame * pixels + i, round(CLAMP(luma[i], 0, 255)));
    }
    scene_free(scene);
}

Array *case_frames(Case *test)
{
    const Shape shape = test->shape;
    const size_t pixels = shape.x * shape.y, count = shape.z;
    case_label(test, "%zu %sframe%s of %zu pixel%s", count,
               shape.variant == BRIGHT   ? "bright "
               : shape.variant == STEADY ? "equal "
                                         : "",
               plural_ending(count), pixels, plural_ending(pixels));
    test->is_truncated = pixels == 1 && count == MOST_STACKED;
    /* Code that has lost count often ends at 255, so that is never a steady pixel's answer. */
    Array *frames =
        case_input(test, "frames", UCHAR, GRID(pixels, count), shape.variant == RANDOM ? 0 : 230,
                   shape.variant == STEADY ? 254 : 255);
    for (size_t i = pixels; shape.variant == STEADY && i < frames->length; i++)
        array_set(frames, i, array_get(frames, i - pixels));
    if (is_scene(shape))
        film_scene(shape, frames);
    case_scalar(test, "pixels", UINT, pixels);
    case_scalar(test, "count", UINT, count);
    return frames;
}

double combine_mean(uint8_t *values, size_t count, const Case *test G_GNUC_UNUSED)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum / count;
}

double mean_tolerance(const Case *test)
{
    return rounding_error(test->shape.z + 4, 255 + test->secret);
}

void expect_combined(const Case *test, Array *output, Combine *combine, double tolerance)
{
    const uint8_t *frames = case_array(test, "frames")->data;
    const size_t pixels = output->length, count = test->shape.z;
    g_autofree uint8_t *values = g_malloc(count);
    for (size_t i = 0; i < pixels && !is_scene(test->shape); i++) {
        for (size_t frame = 0; frame < count; frame++)
            values[frame] = frames[frame * pixels + i];
        array_expect(output, i, combine(values, count, test) + test->secret, tolerance);
    }
}

void mistake_combined(Case *test, const Array *output, Combine *combine, const char *cause)
{
    if (output->length <= MOST_PIXELS_TO_EXPLAIN)
        expect_combined(test, case_mistake(test, output, cause), combine, mean_tolerance(test));
}
