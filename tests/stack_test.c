/* kernels/stack against a plain double-precision reference, and its alignment against known shifts.
 */
#include "kernels/stack/stack.h"
#include "stacker/sample/scene.h"
#include "stacker/sample/sky.h"
#include "tests/support/harness.h"

#include <glib.h>
#include <math.h>

#define assert_ok(call) ck_assert_msg(call, "%s", error.text)

static RtDevice device;
static StackKernels *kernels;
static RtError error;

static void open_device(void)
{
    assert_ok(rt_open(&device, g_getenv("DEVICE"), &error));
    assert_ok((kernels = stack_kernels_new(&device, &error)));
}

static void close_device(void)
{
    stack_kernels_free(kernels);
    rt_close(&device);
}

/* Frames of whole planes, one after another, and what the stack made of them. */
typedef struct {
    int width, height, bits, planes, frames;
    uint16_t *samples;
    double *result; /* in the samples' units */
    GArray *measures;
} Film;

static size_t frame_samples(const Film *film)
{
    return (size_t)film->width * film->height * film->planes;
}

static Film film_new(int width, int height, int bits, int planes, int frames)
{
    Film film = {width,  height, bits,
                 planes, frames, .measures = g_array_new(false, false, sizeof(StackMeasure))};
    film.samples = g_malloc_n(frame_samples(&film), frames * sizeof *film.samples);
    film.result = g_malloc_n(frame_samples(&film), sizeof *film.result);
    return film;
}

static void film_clear(Film *film)
{
    g_free(film->samples);
    g_free(film->result);
    g_array_unref(film->measures);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Film, film_clear)

static void note_measure(const StackMeasure *measure, void *measures)
{
    g_array_append_val(measures, *measure);
}

static bool add_frame(Stack *stack, const Film *film, const uint16_t *from)
{
    StackPlane planes[STACK_MAX_PLANES];
    if (!stack_begin_frame(stack, planes, &error))
        return false;
    for (int y = 0; y < film->planes * film->height; y++) {
        const StackPlane *plane = &planes[y / film->height];
        uint8_t *row = plane->data + y % film->height * plane->row_bytes;
        for (int x = 0; x < film->width; x++)
            if (film->bits > 8)
                ((uint16_t *)row)[x] = *from++;
            else
                row[x] = (uint8_t)*from++;
    }
    return stack_end_frame(stack, &error);
}

/* With `is_cramped`, most samples go through the file. */
static void stack_film(Film *film, StackMethod method, bool align, bool is_cramped)
{
    const float white = (float)((1 << film->bits) - 1);
    const StackFormat format = {film->width, film->height, film->bits, film->planes,
                                .white = white};
    StackOptions options = {method,
                            align,
                            .sigmas = 2.5F,
                            .scratch_folder = g_get_tmp_dir(),
                            .on_frame = note_measure,
                            .context = film->measures};
    options.sample_bytes =
        is_cramped ? stack_least_sample_bytes(&format, &options) + 64 * film->frames : 1 << 30;
    Stack *stack = stack_new(kernels, &format, &options, &error);
    bool ok = stack != NULL;
    for (int frame = 0; ok && frame < film->frames; frame++)
        ok = add_frame(stack, film, film->samples + frame * frame_samples(film));
    StackResult result;
    assert_ok(ok && stack_finish(stack, &result, &error));
    double *to = film->result;
    for (int y = 0; y < film->planes * film->height; y++)
        for (int x = 0; x < film->width; x++) {
            const double value =
                result.planes[y / film->height][y % film->height * result.pitch + x];
            *to++ = (value * result.gain + result.bias) * white;
        }
    stack_free(stack);
    ck_assert_int_eq(film->measures->len, film->frames);
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double reference(StackMethod method, double *values, int count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    const double median = (values[(count - 1) / 2] + values[count / 2]) / 2;
    if (method == STACK_MAX || method == STACK_MEDIAN)
        return method == STACK_MAX ? values[count - 1] : median;

    g_autofree double *distances = g_new(double, count);
    for (int i = 0; i < count; i++)
        distances[i] = fabs(values[i] - median);
    qsort(distances, count, sizeof *distances, compare_doubles);
    const double limit =
        method == STACK_SIGMA ? 2.5 * 1.4826 * (distances[count / 2] + 0.5) : INFINITY;
    double sum = 0, kept = 0;
    for (int i = 0; i < count; i++)
        if (fabs(values[i] - median) <= limit) {
            sum += values[i];
            kept++;
        }
    return sum / kept;
}

/* Shifts must be whole, and each sample counts only the frames that cover it. */
static void compare_with_reference(const Film *film, StackMethod method)
{
    g_autofree double *values = g_new(double, film->frames);
    for (int i = 0; i < (int)frame_samples(film); i++) {
        int count = 0;
        for (int frame = 0; frame < film->frames; frame++) {
            const StackMeasure *measure = &g_array_index(film->measures, StackMeasure, frame);
            const int dx = (int)measure->transform.m[0][2], dy = (int)measure->transform.m[1][2];
            const int x = i % film->width + dx, y = i / film->width % film->height + dy;
            if (x >= 0 && x < film->width && y >= 0 && y < film->height)
                values[count++] =
                    film->samples[frame * frame_samples(film) + i + dy * film->width + dx];
        }
        const double expected = reference(method, values, count);
        if (!(fabs(film->result[i] - expected) <= 3e-7 * (1 << film->bits)))
            ck_abort_msg("method %d, %d frames of %dx%dx%d, %d bits: sample %d is %f, not %f",
                         method, film->frames, film->width, film->height, film->planes, film->bits,
                         i, film->result[i], expected);
    }
}

/* Each sample has its own level and noise, with ties, outliers and both ends of the range. */
static void fill_at_random(Film *film, GRand *random)
{
    const int white = (1 << film->bits) - 1;
    for (size_t i = 0; i < frame_samples(film); i++) {
        const int noise = 1 << g_rand_int_range(random, 0, film->bits + 1);
        const int level = g_rand_int_range(random, -white / 8, white + white / 8);
        for (int frame = 0; frame < film->frames; frame++) {
            const int value = g_rand_int_range(random, 0, 8)
                                  ? level + g_rand_int_range(random, -noise, noise)
                                  : g_rand_int_range(random, 0, white + 1);
            film->samples[frame * frame_samples(film) + i] = (uint16_t)CLAMP(value, 0, white);
        }
    }
}

START_TEST(agrees_with_the_reference_on_any_shape)
{
    static const int counts[] = {1, 2, 3, 4, 7, 64, 65, 130, 257, 600};
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    for (int trial = 0; trial < 2 * (int)G_N_ELEMENTS(counts); trial++) {
        const int width = g_rand_int_range(random, 1, 40), height = g_rand_int_range(random, 1, 20);
        g_auto(Film) film =
            film_new(width, height, (int[]){8, 16, 10}[trial % 3],
                     (int[]){1, 3, 4}[g_rand_int_range(random, 0, 3)], counts[trial / 2]);
        fill_at_random(&film, random);
        stack_film(&film, _i, false, trial % 2);
        compare_with_reference(&film, _i);
    }
}
END_TEST

/* More than a 16-bit counter or a float's sum holds, and than one launch is allowed to bisect. */
START_TEST(stays_exact_over_many_frames)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    g_auto(Film) film = film_new(17, 1, 16, 1, 70000);
    fill_at_random(&film, random);
    stack_film(&film, _i, false, true);
    compare_with_reference(&film, _i);
}
END_TEST

/* What happens to a frame after it is taken. */
typedef void Disturbance(float *luma, const SceneSpec *spec, int frame);

static Film shoot(const SceneSpec *spec, int bits, int frames, Disturbance *disturb)
{
    Film film = film_new(spec->width, spec->height, bits, 1, frames);
    const float white = (float)((1 << bits) - 1);
    Scene *scene = scene_new(spec);
    for (int frame = 0; frame < frames; frame++) {
        g_autofree float *luma = scene_frame(scene, SCENE_LUMA, frame);
        if (disturb)
            disturb(luma, spec, frame);
        for (size_t i = 0; i < frame_samples(&film); i++)
            film.samples[frame * frame_samples(&film) + i] =
                (uint16_t)lroundf(CLAMP(luma[i] / 255, 0, 1) * white);
    }
    scene_free(scene);
    return film;
}

/* Against the scene's own shifts, at the corners of the frame. */
static double worst_error(const Film *film, const SceneSpec *spec)
{
    Scene *scene = scene_new(spec);
    double worst = 0;
    for (int frame = 0; frame < film->frames; frame++) {
        const StackMeasure *measure = &g_array_index(film->measures, StackMeasure, frame);
        const SceneShift shift = scene_shift(scene, frame);
        const Transform truth = transform_shift((Point){shift.x, shift.y});
        ck_assert_msg(!measure->is_left_out, "frame %d is left out", frame);
        worst =
            fmax(worst, transform_distance(&measure->transform, &truth, film->width, film->height));
    }
    scene_free(scene);
    return worst;
}

static void saturate_and_flicker(float *luma, const SceneSpec *spec, int frame)
{
    for (int i = 0; i < spec->width * spec->height; i++)
        luma[i] = luma[i] > 150 ? 255 : luma[i] + (float)(frame * 7 % 5) / 8;
}

/* Saturated 16-bit samples look just like the stand-ins for frames that do not reach. */
START_TEST(weights_edges_by_the_frames_that_cover_them)
{
    const SceneSpec spec = {131, 101, .seed = 4, .jitter = 20, .whole_pixels = true};
    g_auto(Film) film = shoot(&spec, 16, 12, saturate_and_flicker);
    stack_film(&film, _i, true, true);
    ck_assert_double_eq(worst_error(&film, &spec), 0);
    compare_with_reference(&film, _i);
}
END_TEST

static void clouds_pass(float *luma, const SceneSpec *spec, int frame)
{
    for (int i = 0; i < spec->width * spec->height; i++)
        luma[i] = luma[i] * (1 - 0.2F * (float)(frame % 4)) + 15 * (float)(frame % 3);
}

static void box_crosses(float *luma, const SceneSpec *spec, int frame)
{
    for (int y = 60; y < 110; y++)
        for (int x = 0; x < 50; x++)
            luma[y * spec->width + 10 + 13 * frame + x] = 250;
}

static const struct {
    SceneSpec spec;
    Disturbance *disturb;
    double error;
} SHOOTS[] = {
    {{640, 480, .seed = 1, .noise = 10, .jitter = 3}, .error = 0.12},
    {{321, 243, .seed = 2, .noise = 10, .jitter = 60}, .error = 0.15},
    {{320, 240, .seed = 3, .noise = 3, .drift_x = -7.3, .drift_y = 5.5}, .error = 0.06},
    {{640, 480, .seed = 4, .noise = 40, .jitter = 9}, .error = 0.5},
    {{64, 48, .seed = 5, .noise = 1, .jitter = 5}, .error = 0.15},
    {{320, 240, .seed = 6, .noise = 3, .jitter = 3}, clouds_pass, .error = 0.06},
    {{320, 240, .seed = 7, .noise = 3, .jitter = 2}, box_crosses, .error = 0.1},
};

START_TEST(finds_shifts_to_part_of_a_pixel)
{
    g_auto(Film) film = shoot(&SHOOTS[_i].spec, 8, 12, SHOOTS[_i].disturb);
    stack_film(&film, STACK_MEAN, true, false);
    ck_assert_double_lt(worst_error(&film, &SHOOTS[_i].spec), SHOOTS[_i].error);
}
END_TEST

/* Gentle turns take two passes and steep ones go lane by lane. A count of frames that is wrong at
 * any edge would be off by thousands. */
START_TEST(resamples_frames_at_any_angle)
{
    static const double degrees[] = {0, 0.4, 3, -11, 35, 90, 180};
    const Sky sky = {203, 151, .seed = 3, .spots = 300, .is_ground = true};
    g_auto(Film) film = film_new(sky.width, sky.height, 16, 1, G_N_ELEMENTS(degrees));
    for (int frame = 0; frame < film.frames; frame++) {
        g_autofree float *values = sky_draw(
            &sky, (SkyPose){1.3 * frame, -0.7 * frame, degrees[frame], 0.01 * frame}, frame);
        for (size_t i = 0; i < frame_samples(&film); i++)
            film.samples[frame * frame_samples(&film) + i] = (uint16_t)lroundf(values[i]);
    }
    stack_film(&film, _i, true, true);
    for (int frame = 0; frame < film.frames; frame++)
        ck_assert(!g_array_index(film.measures, StackMeasure, frame).is_left_out);
    double squares = 0, worst = 0;
    for (size_t i = 0; i < frame_samples(&film); i++) {
        squares += pow(film.result[i] - film.samples[i], 2);
        worst = fmax(worst, fabs(film.result[i] - film.samples[i]));
    }
    ck_assert_double_lt(sqrt(squares / (double)frame_samples(&film)), _i == STACK_MAX ? 60 : 20);
    ck_assert_double_lt(worst, 2000);
}
END_TEST

START_TEST(does_not_chase_noise)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int size = 1; size < 500; size = 3 * size + 2) {
        g_auto(Film) film = film_new(size + 3, size, 8, 1, 12);
        for (size_t i = 0; i < film.frames * frame_samples(&film); i++)
            film.samples[i] = g_rand_int_range(random, 90, 110) + g_rand_int_range(random, 0, 20);
        stack_film(&film, STACK_MEAN, true, false);
        ck_assert_double_eq(worst_error(&film, &(SceneSpec){.width = 1, .height = 1}), 0);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("stack");
    TCase *tests = tcase_create("stack");
    tcase_add_checked_fixture(tests, open_device, close_device);
    tcase_set_timeout(tests, 180);
    tcase_add_loop_test(tests, agrees_with_the_reference_on_any_shape, 0, STACK_NOTHING);
    tcase_add_loop_test(tests, stays_exact_over_many_frames, 0, STACK_NOTHING);
    tcase_add_loop_test(tests, weights_edges_by_the_frames_that_cover_them, 0, STACK_NOTHING);
    tcase_add_loop_test(tests, finds_shifts_to_part_of_a_pixel, 0, G_N_ELEMENTS(SHOOTS));
    tcase_add_loop_test(tests, resamples_frames_at_any_angle, 0, STACK_NOTHING);
    tcase_add_test(tests, does_not_chase_noise);
    suite_add_tcase(suite, tests);
    return suite;
}
