/* clstack on what cameras and capture programs write, against FFmpeg's own picture of it. */
#include "tests/stack/studio.h"

#include <libavutil/intreadwrite.h>
#include <math.h>

#define EXACT INFINITY

/* Colours strong enough that the wrong matrix or range falls below 35 dB. */
static void make_colourful(void)
{
    studio_film("scene.mp4", &(SceneSpec){104, 72, .seed = 3}, 1);
}
#define COLOURFUL "-stream_loop 2 -i scene.mp4 -vf hue=s=9,format=yuv444p"

static const struct {
    const char *file, *how;
    double least_psnr;
} FORMATS[] = {
    {"gray.avi", ",format=gray -c:v rawvideo", EXACT},
    {"gray10.mkv", ",format=gray10le -c:v ffv1", 80},
    {"gray16.nut", ",format=gray16be -c:v rawvideo", EXACT},
    {"palette.avi", ",format=pal8,trim=end_frame=1,loop=2:1,setpts=N/30/TB -c:v rawvideo", EXACT},
    {"bottom-up.avi", ",format=bgr24 -c:v rawvideo -flipped_raw_rgb 1", EXACT},
    {"odd.mov", ",format=argb,crop=101:67 -c:v qtrle", EXACT},
    {"rgb48.mkv", ",format=gbrp16le -c:v ffv1", EXACT},
    {"rgb565.nut", ",format=rgb565le -c:v rawvideo", 35},
    {"mono.nut", ",format=monow -c:v rawvideo", 40},
    {"untagged-hd.mp4",
     ",scale=1280:720,format=yuv420p,setparams=colorspace=unknown -preset ultrafast -qp 0", 48},
    {"bt709.mp4", ",format=yuv420p,setparams=colorspace=bt709 -colorspace bt709 -qp 0", 46},
    {"full.mp4", ",format=yuvj420p,setparams=colorspace=bt709 -colorspace bt709 -qp 0", 46},
    {"ten-bit.mkv", ",format=yuv422p10le -c:v ffv1", 44},
    {"odd.mkv", ",crop=101:67,format=yuv420p -c:v ffv1", 38},
    {"411.mkv", ",format=yuv411p -c:v ffv1", 42},
    {"410.mkv", ",format=yuv410p -c:v ffv1", 42},
    {"440.mkv", ",format=yuv440p -c:v ffv1", 46},
    {"yuyv.avi", ",format=yuyv422 -c:v rawvideo", 46},
    {"nv12.nut", ",format=nv12 -c:v rawvideo", 46},
    {"webcam.avi", ",format=yuvj422p -c:v mjpeg", 46},
    {"camcorder.ts", ",format=yuv420p -qp 0", 46},
};

START_TEST(matches_ffmpeg)
{
    make_colourful();
    studio_run("ff " COLOURFUL "%s %s", FORMATS[_i].how, FORMATS[_i].file);
    const char *method = (const char *[]){"mean", "median", "max", "sigma"}[_i % 4];
    assert_says(studio_run("clstack --method %s -o out.png %s", method, FORMATS[_i].file),
                "3 of 3");
    /* Asked for the nearest of gray and RGB, FFmpeg takes any palette for gray. */
    const char *own = FORMATS[_i].file;
    if (g_str_has_prefix(own, "palette"))
        studio_run("ff -i palette.avi -frames:v 1 -pix_fmt rgb24 %s", own = "own.png");
    const double psnr = studio_psnr("out.png", own);
    ck_assert_msg(psnr >= FORMATS[_i].least_psnr, "%s: %.1f dB", FORMATS[_i].file, psnr);
}
END_TEST

static void set_display_matrix(const char *path, int a, int b, int c, int d)
{
    g_autofree char *bytes = NULL;
    gsize size;
    ck_assert(g_file_get_contents(path, &bytes, &size, NULL));
    char *matrix = (char *)memmem(bytes, size, "tkhd", 4) + 44;
    AV_WB32(matrix, a * 65536);
    AV_WB32(matrix + 4, b * 65536);
    AV_WB32(matrix + 12, c * 65536);
    AV_WB32(matrix + 16, d * 65536);
    studio_save(path, bytes, size);
}

START_TEST(follows_the_display_matrix)
{
    static const int matrices[][4] = {{0, 1, -1, 0}, {-1, 0, 0, -1}, {0, -1, 1, 0}, {-1, 0, 0, 1},
                                      {1, 0, 0, -1}, {0, 1, 1, 0},   {0, -1, -1, 0}};
    const int *m = matrices[_i];
    make_colourful();
    set_display_matrix("scene.mp4", m[0], m[1], m[2], m[3]);
    studio_run("clstack -o out.png scene.mp4");
    ck_assert_double_gt(studio_psnr("out.png", "scene.mp4"), 46);
}
END_TEST

START_TEST(writes_and_reads_back_each_format)
{
    studio_film("gray.ser", &(SceneSpec){37, 21, .noise = 5}, 3);
    make_colourful();
    const char *clip = _i ? "scene.mp4" : "gray.ser";
    studio_run("for out in a.png a.TIF a.fits; do clstack -o $out %s; done", clip);
    studio_run("for in in a.png a.TIF a.fits; do clstack -o b.png $in; cmp a.png b.png; done");
    ck_assert_double_infinite(studio_psnr("a.png", "a.TIF"));
    ck_assert_double_infinite(studio_psnr("a.png", "a.fits"));
}
END_TEST

/* Hard edges of full colour show where chroma is put: half a pixel off is below 30 dB. */
START_TEST(puts_chroma_where_ffmpeg_does)
{
    studio_run("ff -f lavfi -i testsrc2=s=64x64 -frames:v 1 -pix_fmt yuv420p in.mp4; "
               "ff -i in.mp4 -sws_flags bilinear+accurate_rnd -pix_fmt yuv444p -c:v ffv1 own.mkv; "
               "clstack -o out.png in.mp4");
    ck_assert_double_gt(studio_psnr("out.png", "own.mkv"), 50);
}
END_TEST

/* Black and white of limited-range YUV are 0 and 65535, at any depth. */
START_TEST(fills_the_sixteen_bit_range)
{
    const uint16_t planes[] = {64, 940, 502, 64, 512, 512, 512, 512, 512, 512, 512, 512};
    studio_save("in.raw", planes, sizeof planes);
    studio_run("ff -f rawvideo -s 4x1 -pix_fmt yuv444p10 -i in.raw -c:v ffv1 in.mkv; "
               "clstack -o out.png in.mkv");
    g_autoptr(Shot) shot = studio_load("out.png");
    for (int x = 0; x < 4; x++)
        for (int c = 0; c < 3; c++)
            ck_assert_double_eq_tol(shot->samples[3 * x + c], (planes[x] - 64) / 876.0,
                                    0.6 / 65535);
}
END_TEST

/* The maximum of Cb and Cr would turn this green light gray. */
START_TEST(takes_the_maximum_of_each_colour)
{
    studio_run("ff -f lavfi -i 'color=0x404040:s=64x48:d=0.2,format=yuv444p,"
               "drawbox=c=0x00c000:t=fill:enable=eq(n\\,2)' -c:v ffv1 in.mkv; "
               "clstack --method max %s -o out.png in.mkv",
               _i ? "--no-align" : "");
    g_autoptr(Shot) shot = studio_load("out.png");
    for (int c = 0; c < 3; c++)
        ck_assert_double_eq_tol(255 * shot->samples[c], c == 1 ? 0xc0 : 0x40, 2);
}
END_TEST

START_TEST(counts_each_frame_of_a_variable_rate_once)
{
    studio_run(
        "ff -f lavfi -i 'color=black:s=32x16:d=0.16,format=gray,geq=lum=N*60,setpts=N*N*N/TB' "
        "-fps_mode passthrough -c:v ffv1 in.mkv");
    assert_says(studio_run("clstack -o out.png in.mkv"), "4 of 4");
    g_autoptr(Shot) shot = studio_load("out.png");
    ck_assert_double_eq_tol(255 * shot->samples[0], 90, 0.01);
}
END_TEST

START_TEST(mixes_files_of_different_kinds)
{
    make_colourful();
    studio_run("ff " COLOURFUL ",format=yuv420p -qp 0 a.mp4; ff -i a.mp4 -frames:v 1 b.png; "
               "ff -i a.mp4 -vf scale=out_color_matrix=bt709,format=yuvj444p,hflip,vflip "
               "-colorspace bt709 -qp 0 c.mp4");
    set_display_matrix("c.mp4", -1, 0, 0, -1);
    assert_says(studio_run("clstack -o out.png a.mp4 b.png c.mp4"), "7 of 7");
    ck_assert_double_gt(studio_psnr("out.png", "a.mp4"), 44);
}
END_TEST

/* Phones add a larger still to a clip, and make it the default. */
START_TEST(takes_the_video_and_not_its_still)
{
    const char *name = _i ? "in.mkv" : "in.mp4";
    studio_film("clip.mp4", &(SceneSpec){64, 48, .seed = 1}, 20);
    studio_run(
        "ff -i clip.mp4 -f lavfi -i color=s=128x96:r=1:d=1 -map 1 -map 0 -preset ultrafast %s",
        name);
    assert_says(studio_run("clstack -o out.png %s", name), "20 of 20");
}
END_TEST

/* Writes in.mkv, of four pixels whose values are not converted on the way. */
static void film_pixels(const void *samples, size_t bytes, const char *format, const char *tags)
{
    studio_save("in.raw", samples, bytes);
    studio_run("ff -f rawvideo -s 4x1 -pix_fmt %s -i in.raw -vf setparams=%s -c:v ffv1 in.mkv",
               format, tags);
}

START_TEST(fills_the_range_from_limited_gray)
{
    const uint8_t levels[] = {16, 235, 89, 16};
    film_pixels(levels, sizeof levels, "gray", "range=tv");
    studio_run("clstack --method %s -o out.png in.mkv", _i ? "median" : "mean");
    g_autoptr(Shot) shot = studio_load("out.png");
    for (int x = 0; x < 4; x++)
        ck_assert_double_eq_tol(shot->samples[x], (levels[x] - 16) / 219.0, 0.6 / 65535);
}
END_TEST

/* Black, an 18% gray card, BT.709's red at half of white's light, and white: from BT.2087, BT.2100
 * and BT.2408. */
static const struct {
    const char *transfer;
    double gray, red[3], white;
} WIDE_COLOURS[] = {
    {"bt2020-10", 0.4587, {0.5904, 0.2166, 0.1127}, 1},
    {"arib-std-b67", 0.4362, {0.5870, 0.1997, 0.0973}, 0.7499},
    {"smpte2084", 0.4109, {0.4635, 0.2725, 0.1775}, 0.5807},
};

/* The second time round it is mixed with its own result, and so converted frame by frame. */
START_TEST(shows_hdr_and_wide_colour_as_a_viewer_expects)
{
    uint16_t planes[3][4];
    for (int c = 0; c < 3; c++)
        for (int x = 0; x < 4; x++)
            planes[(c + 2) % 3][x] = (uint16_t)lround(
                65535 * (double[]){0, WIDE_COLOURS[_i].gray, WIDE_COLOURS[_i].red[c],
                                   WIDE_COLOURS[_i].white}[x]);
    g_autofree char *tags =
        g_strconcat("color_primaries=bt2020:color_trc=", WIDE_COLOURS[_i].transfer, NULL);
    film_pixels(planes, sizeof planes, "gbrp16le", tags);
    studio_run("clstack -o out.png in.mkv; clstack -o mixed.png out.png in.mkv");
    g_autoptr(Shot) shot = studio_load("out.png");
    for (int c = 0; c < 3; c++) {
        ck_assert_double_eq(shot->samples[c], 0);
        ck_assert_double_eq_tol(pow(shot->samples[3 + c], 2.2), 0.18, 0.005);
        ck_assert_double_eq_tol(pow(shot->samples[6 + c], 2.2), c ? 0 : 0.5, 0.005);
        ck_assert_double_gt(shot->samples[9 + c], 0.89);
    }
    ck_assert_double_gt(studio_psnr("out.png", "mixed.png"), 60);
}
END_TEST

/* Fields that moved are stacked apart, and those that did not keep all their rows. */
START_TEST(aligns_each_field_of_interlaced_video)
{
    const SceneSpec spec = {160, 120, .seed = 4, .noise = 1, .drift_x = _i ? 2.3 : 0};
    studio_film("in.ser", &spec, 8);
    studio_run(
        "ff -i in.ser -vf tinterlace=interleave_top,setfield=tff -flags ildct -c:v ffv1 in.mkv");
    assert_says(studio_run("clstack -o out.png in.mkv"), _i ? "8 of 8" : "4 of 4");
    ck_assert_double_gt(studio_scene_psnr("out.png", &spec, 0), 48);
}
END_TEST

static void patch_ser(const char *path, int offset, int value)
{
    g_autofree char *bytes = NULL;
    gsize size;
    ck_assert(g_file_get_contents(path, &bytes, &size, NULL));
    AV_WL32(bytes + offset, value);
    studio_save(path, bytes, size);
}

/* Offsets in the header. */
enum { SER_COLOUR = 18, SER_ORDER = 22, SER_DEPTH = 34, SER_COUNT = 38 };

static const struct {
    int bits;
    bool big_endian;
    int offset, value;
} SERS[] = {
    {16, false, SER_ORDER, 0}, {16, false, SER_ORDER, 1}, {16, true, SER_ORDER, 0},
    {16, true, SER_ORDER, 1},  {12, true, SER_ORDER, 0},  {16, false, SER_DEPTH, 12},
    {12, false, SER_COUNT, 0}, {10, false, SER_COUNT, 2}, {14, false, SER_COUNT, 900},
};

START_TEST(reads_ser_whatever_its_header_says)
{
    const SceneSpec spec = {61, 40, .seed = 2};
    Scene *scene = scene_new(&spec);
    ck_assert(
        clip_write_ser(scene, &(ClipSer){5, SERS[_i].bits, SERS[_i].big_endian}, "in.ser", NULL));
    scene_free(scene);
    patch_ser("in.ser", SERS[_i].offset, SERS[_i].value);
    assert_says(studio_run("clstack -o out.png in.ser"), "5 of 5");
    ck_assert_double_gt(studio_scene_psnr("out.png", &spec, 0), 68);
}
END_TEST

/* 12-bit samples from `base` on, little-endian whatever the header says. */
static void write_dim_ser(const char *path, int base, int step, int order)
{
    enum { HEADER_BYTES = 178, SAMPLES = 32 * 24 };
    Scene *scene = scene_new(&(SceneSpec){32, 24, .seed = 0});
    ck_assert(clip_write_ser(scene, &(ClipSer){1, 12, .big_endian = order}, path, NULL));
    scene_free(scene);
    g_autofree char *bytes = NULL;
    ck_assert(g_file_get_contents(path, &bytes, NULL, NULL));
    for (int i = 0; i < SAMPLES; i++)
        AV_WL16(bytes + HEADER_BYTES + 2 * i, base + i / 100 * step);
    studio_save(path, bytes, HEADER_BYTES + 2 * SAMPLES);
}

static const struct {
    int light, light_step, dark, dark_step, order;
    double level; /* of the first pixel, from 0 to 1 */
} DIM_SERS[] = {
    /* Only one order fits 12 bits. */
    {100, 1, 0, 0, 1, 100 / 4095.0},
    /* The dark fits either way round, and so has the lights' order. */
    {3000, 100, 0x0102, 1, 1, (3000 - 0x0102) / 4095.0},
    /* The lights fill the top of their bytes, and so does a dark that would fit in the bottom. */
    {32000, 1600, 1600, 16, 0, (32000 - 1600) / 65535.0},
};

START_TEST(reads_ser_that_is_too_dark_to_show_its_order)
{
    write_dim_ser("light.ser", DIM_SERS[_i].light, DIM_SERS[_i].light_step, DIM_SERS[_i].order);
    write_dim_ser("dark.ser", DIM_SERS[_i].dark, DIM_SERS[_i].dark_step, DIM_SERS[_i].order);
    studio_run("clstack -o out.png --dark dark.ser light.ser");
    g_autoptr(Shot) shot = studio_load("out.png");
    ck_assert_double_eq_tol(shot->samples[0], DIM_SERS[_i].level, 2.0 / 65535);
}
END_TEST

/* The pattern comes from a SER header, from the pixel format, or from the user. */
START_TEST(demosaics_each_pattern)
{
    const char *pattern = (const char *[]){"rggb", "grbg", "gbrg", "bggr"}[_i];
    make_colourful();
    studio_run("ff " COLOURFUL ",crop=101:67,format=rgb24 -frames:v 1 true.png");
    g_autoptr(Shot) truth = studio_load("true.png");
    uint8_t file[178 + 101 * 67], *mosaic = file + 178;
    studio_film("in.ser", &(SceneSpec){101, 67, .seed = 0}, 1);
    g_autofree char *blank = NULL;
    ck_assert(g_file_get_contents("in.ser", &blank, NULL, NULL));
    memcpy(file, blank, sizeof file);
    for (int i = 0; i < 101 * 67; i++) {
        const char colour = pattern[i / 101 % 2 * 2 + i % 101 % 2];
        mosaic[i] =
            (uint8_t)lround(255 * truth->samples[3 * i + (colour != 'r') + (colour == 'b')]);
    }
    studio_save("gray.ser", file, sizeof file);
    studio_save("in.ser", file, sizeof file);
    patch_ser("in.ser", SER_COLOUR, 8 + _i);
    studio_save("in.raw", mosaic, sizeof file - 178);
    studio_run("clstack -o a.png in.ser; clstack --bayer %s -o b.png gray.ser; cmp a.png b.png; "
               "ff -f rawvideo -s 101x67 -pix_fmt bayer_%s8 -i in.raw -c copy in.nut; "
               "clstack -o c.png in.nut; cmp a.png c.png",
               pattern, pattern);
    ck_assert_double_gt(studio_psnr("a.png", "true.png"), 42);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("clstack formats");
    TCase *tests = studio_case(suite, "formats");
    tcase_add_loop_test(tests, matches_ffmpeg, 0, G_N_ELEMENTS(FORMATS));
    tcase_add_loop_test(tests, follows_the_display_matrix, 0, 7);
    tcase_add_loop_test(tests, writes_and_reads_back_each_format, 0, 2);
    tcase_add_test(tests, puts_chroma_where_ffmpeg_does);
    tcase_add_test(tests, fills_the_sixteen_bit_range);
    tcase_add_loop_test(tests, takes_the_maximum_of_each_colour, 0, 2);
    tcase_add_test(tests, counts_each_frame_of_a_variable_rate_once);
    tcase_add_test(tests, mixes_files_of_different_kinds);
    tcase_add_loop_test(tests, takes_the_video_and_not_its_still, 0, 2);
    tcase_add_loop_test(tests, fills_the_range_from_limited_gray, 0, 2);
    tcase_add_loop_test(tests, shows_hdr_and_wide_colour_as_a_viewer_expects, 0,
                        G_N_ELEMENTS(WIDE_COLOURS));
    tcase_add_loop_test(tests, aligns_each_field_of_interlaced_video, 0, 2);
    tcase_add_loop_test(tests, reads_ser_that_is_too_dark_to_show_its_order, 0,
                        G_N_ELEMENTS(DIM_SERS));
    tcase_add_loop_test(tests, reads_ser_whatever_its_header_says, 0, G_N_ELEMENTS(SERS));
    tcase_add_loop_test(tests, demosaics_each_pattern, 0, 4);
    return suite;
}
