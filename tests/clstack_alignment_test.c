/* clstack's alignment on what telescopes and hand-held cameras film, with its defaults. */
#include "stacker/sample/sky.h"
#include "tests/stack/studio.h"

#include <math.h>

static const Sky GROUND = {256, 192, .seed = 1, .spots = 500, .noise = 1000, .is_ground = true};
static const Sky STARS = {320, 240, .seed = 2, .spots = 60, .noise = 20};

static void save_frame(const Sky *sky, const float *values, int frame)
{
    g_autofree char *path = g_strdup_printf("%d.pgm", frame);
    ck_assert(sky_save(sky, values, path));
}

static void shoot(const Sky *sky, SkyPose pose, int frame)
{
    g_autofree float *values = sky_draw(sky, pose, frame);
    save_frame(sky, values, frame);
}

static const char *stack_frames(const char *options)
{
    return studio_run("clstack %s --csv out.csv -o out.png %%d.pgm", options);
}

static void assert_pose(int frame, SkyPose pose, double pixels)
{
    ck_assert_str_eq(studio_csv_text(frame, CSV_STATUS), "stacked");
    ck_assert_double_eq_tol(studio_csv_number(frame, CSV_X), pose.x, pixels);
    ck_assert_double_eq_tol(studio_csv_number(frame, CSV_Y), pose.y, pixels);
    ck_assert_double_eq_tol(remainder(studio_csv_number(frame, CSV_ROTATION) - pose.degrees, 360),
                            0, pixels / 2);
    ck_assert_double_eq_tol(studio_csv_number(frame, CSV_SCALE), 1 + pose.zoom, pixels / 100);
}

/* Of the whole of out.png, edges and all. */
static double psnr_against(Sky sky, SkyPose pose)
{
    sky.noise = 0;
    g_autofree float *truth = sky_draw(&sky, pose, 0);
    ck_assert(sky_save(&sky, truth, "true.pgm"));
    return studio_psnr("out.png", "true.pgm");
}

START_TEST(loses_under_a_decibel_to_a_turn_of_five_degrees)
{
    enum { FRAMES = 24 };
    double psnr[2];
    for (int turns = 0; turns < 2; turns++) {
        for (int i = 0; i < FRAMES; i++)
            shoot(&GROUND,
                  (SkyPose){2 * sin(i), 2 * sin(2 * i), .degrees = turns * 5.0 * i / (FRAMES - 1)},
                  i);
        assert_says(stack_frames(_i ? "--method sigma" : ""), "24 of 24");
        psnr[turns] = psnr_against(GROUND, (SkyPose){0});
    }
    ck_assert_double_gt(psnr[0], 48);
    ck_assert_double_gt(psnr[1], psnr[0] - 1);
}
END_TEST

/* The last but one is a meridian flip. */
START_TEST(finds_frames_at_any_angle_and_distance)
{
    static const SkyPose poses[] = {
        {.x = 0},        {-71, -31, .degrees = 0}, {9, 14, 12, 0.08},      {-20, 5, -50, -0.1},
        {30, -8, 90, 0}, {6.5, 3.2, 180, 0},       {150, 20, .degrees = 0}};
    Sky sky = _i ? STARS : GROUND;
    sky.spots *= _i ? 3 : 1;
    sky.noise /= 10;
    for (int i = 0; i < (int)G_N_ELEMENTS(poses); i++)
        shoot(&sky, poses[i], i);
    stack_frames("");
    for (int i = 0; i < (int)G_N_ELEMENTS(poses); i++)
        assert_pose(i, poses[i], 0.15);
    ck_assert_double_gt(psnr_against(sky, poses[0]), 58);
}
END_TEST

/* A few bright stars, of which each frame has its own, once drew the shift to themselves. */
START_TEST(follows_a_jump_of_a_star_field)
{
    const Sky sky = {650, 500, .seed = 20 + _i, .spots = 200, .noise = 8};
    shoot(&sky, (SkyPose){0}, 0);
    shoot(&sky, (SkyPose){.x = -143, .y = -63}, 1);
    stack_frames("");
    ck_assert_double_eq_tol(studio_csv_number(1, CSV_X) - studio_csv_number(0, CSV_X), -143, 0.1);
    ck_assert_double_eq_tol(studio_csv_number(1, CSV_Y) - studio_csv_number(0, CSV_Y), -63, 0.1);
}
END_TEST

/* Chroma turns with luma, and a camera that pans sees one side grow. */
START_TEST(aligns_colour_video_that_turns_and_tilts)
{
    const char *method = (const char *[]){"mean", "max", "median"}[_i];
    studio_film("scene.mp4", &(SceneSpec){320, 240, .seed = 3}, 1);
    studio_run("ff -stream_loop 7 -i scene.mp4 -vf "
               "'hue=s=9,format=yuv444p,perspective=x0=2*on:y0=on:x1=W-on:y1=2*on:"
               "x2=on:y2=H-2*on:eval=frame:interpolation=cubic,format=yuv420p' -c:v ffv1 in.mkv");
    assert_says(studio_run("clstack --method %s -o out.png in.mkv", method), "8 of 8");
    ck_assert_double_gt(studio_psnr("out.png", "in.mkv"), _i == 1 ? 38 : 44);
}
END_TEST

START_TEST(leaves_out_frames_that_match_nothing)
{
    const char *options = (const char *[]){"", "--method max", "--method median"}[_i % 3];
    Sky sky = _i < 3 ? GROUND : STARS, other = sky;
    sky.noise = other.noise = 1;
    for (int i = 0; i < 9; i++) {
        other.seed++;
        shoot(i % 3 == 1 ? &other : &sky, (SkyPose){.x = i}, i);
    }
    const char *output = stack_frames(options);
    assert_says(output, "left out 3 frames");
    assert_says(output, "Stacked 6 of 9");
    ck_assert_str_eq(studio_csv_text(4, CSV_STATUS), "unmatched");
    ck_assert_double_gt(psnr_against(sky, (SkyPose){0}), 70);
}
END_TEST

/* The reference is the frame that has not moved. */
static int find_reference(int frames)
{
    for (int i = 0; i < frames; i++)
        if (g_str_equal(studio_csv_text(i, CSV_X), "0.000") &&
            g_str_equal(studio_csv_text(i, CSV_Y), "0.000"))
            return i;
    ck_abort_msg("no frame is the reference");
    return -1;
}

START_TEST(passes_over_a_poor_first_frame)
{
    static const char *const faults[] = {"lut=c0=999", "gblur=sigma=3", "vflip"};
    for (int i = 0; i < 8; i++)
        shoot(&GROUND, (SkyPose){.x = 3 * i, .y = -i}, i);
    studio_run("ff -i 0.pgm -vf %s poor.pgm; mv poor.pgm 0.pgm", faults[_i]);
    assert_says(stack_frames(""), _i == 1 ? "8 of 8" : "7 of 8");
    const int reference = find_reference(8);
    ck_assert_int_gt(reference, 0);
    ck_assert_double_gt(psnr_against(GROUND, (SkyPose){.x = 3 * reference, .y = -reference}), 42);
}
END_TEST

/* How much of a banded disc is at a pixel. */
static double planet_at(double x, double y)
{
    return CLAMP((30 - hypot(x, y)) / 2, 0, 1) * (38000 + 10000 * sin(y / 3));
}

static const struct {
    int start, step;
    const char *options;
} CROSSINGS[] = {{-20, 8, ""}, {-20, 8, "--best 25"}, {20, 5, ""}, {160, 6, ""}, {240, 9, ""}};

START_TEST(gives_the_whole_of_a_planet_that_crosses_the_frame)
{
    enum { FRAMES = 40, MIDDLE_ROW = 120 };
    const Sky sky = {320, 240, .noise = 500};
    for (int frame = 0; frame < FRAMES; frame++) {
        g_autofree float *values = sky_draw(&sky, (SkyPose){0}, frame);
        for (int y = 0; y < sky.height; y++)
            for (int x = 0; x < sky.width; x++)
                values[y * sky.width + x] +=
                    (float)(1000 + planet_at(x - CROSSINGS[_i].start - frame * CROSSINGS[_i].step,
                                             y - MIDDLE_ROW));
        save_frame(&sky, values, frame);
    }
    stack_frames(CROSSINGS[_i].options);
    const int centre = CROSSINGS[_i].start + find_reference(FRAMES) * CROSSINGS[_i].step;
    ck_assert(centre >= 30 && centre < sky.width - 30);
    g_autoptr(Shot) shot = studio_load("out.png");
    double worst = 0;
    for (int y = 0; y < sky.height; y++)
        for (int x = 0; x < sky.width; x++)
            worst = fmax(worst, fabs(65535 * shot->samples[y * sky.width + x] - 2000 -
                                     planet_at(x - centre, y - MIDDLE_ROW)));
    ck_assert_double_lt(worst, 4 * sky.noise);
}
END_TEST

typedef enum { HOT_PIXELS, HOT_CLUMPS, STRIPES, DUST, MARK_KINDS } Marks;

static float *draw_marks(const Sky *sky, Marks kind)
{
    float *marks = g_new0(float, (size_t)sky->width * sky->height);
    g_autoptr(GRand) random = g_rand_new_with_seed(kind);
    for (int i = 0; i < (kind == DUST ? 25 : 150); i++) {
        const int left = g_rand_int_range(random, 0, sky->width - 20),
                  top = g_rand_int_range(random, 0, sky->height - 20);
        const int side = (int[]){1, 3, 1, 20}[kind];
        for (int y = kind == STRIPES ? 0 : top; y < (kind == STRIPES ? sky->height : top + side);
             y++)
            for (int x = left; x < left + side; x++)
                marks[y * sky->width + x] += (float[]){30000, 9000, 400, -300}[kind];
    }
    return marks;
}

START_TEST(does_not_lock_on_to_the_sensor)
{
    g_autofree float *marks = draw_marks(&STARS, _i);
    const int frames = _i == HOT_PIXELS ? 2 : 10; /* two are too few to tell what stays put */
    for (int frame = 0; frame < frames; frame++) {
        g_autofree float *values = sky_draw(&STARS, (SkyPose){.x = 2 * frame}, frame);
        for (int i = 0; i < STARS.width * STARS.height; i++)
            values[i] += marks[i];
        save_frame(&STARS, values, frame);
    }
    stack_frames("");
    for (int frame = 0; frame < frames; frame++)
        assert_pose(frame, (SkyPose){.x = 2 * frame}, 0.2);
}
END_TEST

/* Its stars stay put as hot pixels do. */
START_TEST(does_not_take_a_trembling_scene_for_the_sensor)
{
    for (int i = 0; i < 12; i++)
        shoot(&STARS, (SkyPose){.x = 0.3 * sin(i), .y = 0.3 * sin(2.3 * i)}, i);
    stack_frames("");
    for (int i = 0; i < 12; i++)
        assert_pose(i, (SkyPose){.x = 0.3 * sin(i), .y = 0.3 * sin(2.3 * i)}, 0.1);
}
END_TEST

/* Blank frames have no detail, and smooth noise has detail that never matches. */
START_TEST(stacks_frames_with_nothing_to_align_on_where_they_lie)
{
    for (int i = 0; i < 5; i++)
        shoot(&(Sky){160, 120, .seed = i, .spots = _i * 500, .noise = 100, .is_ground = true},
              (SkyPose){0}, i);
    const char *output = stack_frames("");
    assert_says(output, "stacked where they lie");
    assert_says(output, "5 of 5");
    studio_run("clstack --no-align -o plain.png %%d.pgm; cmp out.png plain.png");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("clstack alignment");
    TCase *tests = studio_case(suite, "alignment");
    tcase_add_loop_test(tests, loses_under_a_decibel_to_a_turn_of_five_degrees, 0, 2);
    tcase_add_loop_test(tests, finds_frames_at_any_angle_and_distance, 0, 2);
    tcase_add_loop_test(tests, follows_a_jump_of_a_star_field, 0, 4);
    tcase_add_loop_test(tests, aligns_colour_video_that_turns_and_tilts, 0, 3);
    tcase_add_loop_test(tests, leaves_out_frames_that_match_nothing, 0, 4);
    tcase_add_loop_test(tests, passes_over_a_poor_first_frame, 0, 3);
    tcase_add_loop_test(tests, gives_the_whole_of_a_planet_that_crosses_the_frame, 0,
                        G_N_ELEMENTS(CROSSINGS));
    tcase_add_loop_test(tests, does_not_lock_on_to_the_sensor, 0, MARK_KINDS);
    tcase_add_test(tests, does_not_take_a_trembling_scene_for_the_sensor);
    tcase_add_loop_test(tests, stacks_frames_with_nothing_to_align_on_where_they_lie, 0, 2);
    return suite;
}
