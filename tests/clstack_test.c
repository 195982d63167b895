/* clstack's features and its answers to bad input, through its command line. */
#include "tests/stack/studio.h"

#include <math.h>
#include <sys/resource.h>

static const SceneSpec SHAKY = {200, 150, .seed = 5, .noise = 10, .jitter = 3};

START_TEST(aligns_by_default_and_lists_the_shifts)
{
    studio_film("in.ser", &SHAKY, 100);
    studio_run(
        "clstack -o aligned.png --csv out.csv in.ser; clstack --no-align -o plain.png in.ser");
    ck_assert_double_gt(studio_scene_psnr("aligned.png", &SHAKY, 0), 48);
    ck_assert_double_lt(studio_scene_psnr("plain.png", &SHAKY, 0), 40);
    Scene *scene = scene_new(&SHAKY);
    for (int frame = 0; frame < 100; frame += 9) {
        ck_assert_double_eq_tol(studio_csv_number(frame, CSV_X), scene_shift(scene, frame).x, 0.15);
        ck_assert_double_eq_tol(studio_csv_number(frame, CSV_Y), scene_shift(scene, frame).y, 0.15);
    }
    scene_free(scene);
}
END_TEST

/* Luma and chroma move together, and no frame is lost among the B-frames. */
START_TEST(aligns_colour_video_over_a_long_drift)
{
    const char *method = (const char *[]){"mean", "max", "median", "sigma"}[_i];
    studio_film("in.mp4", &(SceneSpec){200, 152, .seed = 6, .drift_x = -4.3, .drift_y = 3.1}, 13);
    assert_says(studio_run("clstack --method %s -o out.png in.mp4", method), "13 of 13");
    ck_assert_double_gt(studio_psnr("out.png", "in.mp4"), 42);
}
END_TEST

START_TEST(keeps_the_sharpest_frames)
{
    const SceneSpec still = {160, 120, .seed = 7, .noise = 4};
    studio_film("in.ser", &still, 20);
    studio_run("ff -i in.ser -vf \"gblur=sigma=1.5:enable='mod(n+1,4)'\" -c:v ffv1 in.mkv");
    assert_says(studio_run("clstack --best 25 --csv out.csv -o out.png in.mkv"), "5 of 20");
    for (int frame = 0; frame < 20; frame++)
        ck_assert_str_eq(studio_csv_text(frame, CSV_STATUS),
                         frame % 4 == 3 ? "stacked" : "rejected");
    ck_assert_double_gt(studio_csv_number(3, CSV_SHARPNESS), studio_csv_number(2, CSV_SHARPNESS));
    ck_assert_double_gt(studio_scene_psnr("out.png", &still, 0), 42);
}
END_TEST

/* A camera that adds a bias with hot pixels, and darkens towards one side. */
#define DARK "(10+60*eq(mod(X*7+Y*13\\,41)\\,0))"
#define LIGHT "(1-0.6*X/(W-1))"

START_TEST(takes_out_the_dark_and_the_flat)
{
    static const char *const cases[][2] = {{"gray16", "--method mean"},
                                           {"gray16", "--method sigma --bayer GRBG"},
                                           {"yuv444p16", "--method median"}};
    studio_film("in.ser", &(SceneSpec){160, 120, .seed = 8, .jitter = 4, .whole_pixels = true}, 9);
    const char *films[][2] = {{"true", "0.7*p(X\\,Y)"},
                              {"light", "p(X\\,Y)*" LIGHT "+257*" DARK},
                              {"dark", "257*" DARK},
                              {"flat", "257*(150*" LIGHT "+" DARK ")"}};
    for (int i = 0; i < 4; i++)
        studio_run("ff -i in.ser -vf 'format=gray16,geq=%s:i=n,format=%s' -c:v ffv1 %s.mkv",
                   films[i][1], cases[_i][0], films[i][0]);
    studio_run("clstack %s -o true.png true.mkv; clstack %s -o out.png light.mkv --dark dark.mkv "
               "--flat flat.mkv --flat-dark dark.mkv",
               cases[_i][1], cases[_i][1]);
    ck_assert_double_gt(studio_psnr("out.png", "true.png"), 48);
}
END_TEST

START_TEST(takes_a_sequence_in_any_of_three_ways)
{
    studio_film("in.ser", &SHAKY, 12);
    studio_run(
        "mkdir set; ff -i in.ser set/f%%d.png; echo notes >set/notes.txt; "
        "clstack -o a.png in.ser; clstack -o b.png set; clstack -o c.png set/f%%d.png; "
        "clstack -o d.png set/f?.png set/f??.png; for x in b c d; do cmp a.png $x.png; done");
}
END_TEST

/* 10,000 frames hold 490 MB of samples. */
START_TEST(stays_under_the_memory_cap)
{
    studio_film("in.ser", &(SceneSpec){256, 192, .seed = 9, .noise = 10}, 100);
    studio_run(
        "clstack --no-align --method median -o once.png in.ser; "
        "clstack --no-align --method median --memory 400M -o out.png $(yes in.ser | head -n 100);"
        "cmp once.png out.png; test \"$(ls -A | wc -l)\" = 3");
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    /* AddressSanitizer holds on to what is freed. */
    if (!g_getenv("SANITIZED"))
        ck_assert_int_lt(usage.ru_maxrss, 400 << 10);
}
END_TEST

START_TEST(draws_progress_only_on_a_terminal)
{
    studio_film("in.ser", &SHAKY, 4);
    ck_assert_ptr_null(strchr(studio_run("clstack -o out.png in.ser"), '\r'));
    assert_says(studio_run("script -qec 'clstack -o out.png in.ser' /dev/null </dev/null"),
                "Stacking   [");
    ck_assert_str_eq(studio_run("clstack --quiet -o out.png in.ser"), "");
}
END_TEST

static void scribble(const char *path, double where)
{
    g_autofree char *bytes = NULL;
    gsize size;
    ck_assert(g_file_get_contents(path, &bytes, &size, NULL));
    memset(bytes + (gsize)(where * (double)size), 0xff, 300);
    studio_save(path, bytes, size);
}

/* Every frame is the same, so any trace of damage shows in the maximum. */
START_TEST(skips_damaged_frames_and_those_built_on_them)
{
    static const char *const files[] = {"-g 6 -bf 2 -qp 5 -x264-params b-adapt=0 in.mp4",
                                        "-c:v mpeg4 -g 6 -q:v 1 in.avi", "-c:v png in.mov",
                                        "-c:v ffv1 -level 3 -g 1 in.mkv"};
    const char *name = strrchr(files[_i], ' ') + 1;
    studio_film("one.ser", &SHAKY, 1);
    studio_run(
        "ff -stream_loop 29 -i one.ser -pix_fmt %s %s; clstack --no-align --method max -o a.png %s",
        _i == 2 ? "gray" : "yuv420p", files[_i], name);
    scribble(name, 0.45);
    assert_says(studio_run("clstack --no-align --method max --csv out.csv -o b.png %s", name),
                "damaged frame");
    studio_run("grep -q ',damaged,' out.csv; test $(grep -c ',stacked,' out.csv) -ge 22");
    ck_assert_double_gt(studio_psnr("a.png", "b.png"), 55);
}
END_TEST

START_TEST(stacks_what_is_left_of_a_cut_off_file)
{
    const char *name = (const char *[]){"in.ser", "in.mkv", "in.avi", "fast.mp4"}[_i];
    studio_film(_i < 3 ? name : "in.mp4", &SHAKY, 22);
    studio_run("test -f %s || ff -i in.mp4 -c copy -movflags faststart fast.mp4", name);
    ck_assert_ptr_null(strstr(studio_run("clstack -o whole.png %s", name), "warning"));
    assert_says(studio_run("truncate -s $(($(wc -c <%s) * 2 / 3)) %s; clstack -o out.png %s", name,
                           name, name),
                "is cut off");
    ck_assert_double_gt(studio_psnr("out.png", "whole.png"), 35);
}
END_TEST

START_TEST(goes_on_past_a_ruined_file)
{
    studio_film("a.mp4", &SHAKY, 5);
    const char *output =
        studio_run("head -c 3000 a.mp4 >b.mp4; : >c.png; clstack -o out.png b.mp4 a.mp4 c.png");
    assert_says(output, "b.mp4 is cut off");
    assert_says(output, "c.png is cut off");
    assert_says(output, "Stacked 5 ");
}
END_TEST

START_TEST(takes_names_literally)
{
    studio_film("in.mp4", &SHAKY, 2);
    const char *output = studio_run("ff -i in.mp4 -frames:v 1 one.png; cp one.png 'p%%d.png'; mv "
                                    "one.png p1.png; cp p1.png p2.png; "
                                    "cp in.mp4 concat:x; cp in.mp4 '=1+\"1'; cp in.mp4 ./-; "
                                    "clstack --csv out.csv -o \"$(printf "
                                    "'pipe:%%%%d\\033[2J.png')\" '=1+\"1' concat:x 'p%%d.png' -");
    assert_says(output, "7 of 7");
    assert_says(output, "pipe:%d?[2J.png");
    ck_assert_str_eq(studio_csv_text(0, CSV_FILE), "\"./=1+\"\"1\"");
}
END_TEST

static const struct {
    int status;
    const char *command, *message;
} REFUSALS[] = {
    {2, "clstack in.ser", "name the picture to write"},
    {2, "clstack -o out.png", "name at least one video"},
    {2, "clstack -o out.jpg in.ser", "must end in .png, .tif or .fits"},
    {2, "clstack -o out.png --method mode in.ser", "not \"mode\""},
    {2, "clstack -o out.png --best 0 in.ser", "--best is a percentage"},
    {2, "clstack -o out.png --best nan in.ser", "--best is a percentage"},
    {2, "clstack -o out.png --memory 512 in.ser", "--memory is a size"},
    {2, "clstack -o out.png --csv ./out.png in.ser", "the same file"},
    {1, "clstack -o out.png --memory 9M in.ser", "give at least"},
    {1, "clstack -o out.png --device nonesuch in.ser", "nonesuch"},
    {1, "clstack -o out.png in.ser gone.mp4", "cannot read gone.mp4"},
    {1, "clstack -o out.png file://$PWD/in.ser", "Only local files"},
    {1, "mkfifo pipe; clstack -o out.png pipe", "not an ordinary file"},
    {1, "seq 999 >notes.txt; clstack -o out.png in.ser notes.txt", "notes.txt has no video"},
    {1, "ff -f lavfi -i sine=d=0.1 a.wav; clstack -o out.png a.wav", "a.wav has no video"},
    {1, "printf 'ffconcat version 1.0\\nfile in.ser\\n' >a.mp4; clstack -o out.png a.mp4",
     "is a playlist"},
    {1,
     "printf '#EXTM3U\\n#EXT-X-TARGETDURATION:1\\n#EXTINF:1,\\nin.ser\\n' >a.m3u8; clstack -o "
     "out.png a.m3u8",
     "a.m3u8 "},
    {1, "printf '\\0\\0\\0\\30ftypheic\\0\\0\\0\\0mif1heic' >a.heic; clstack -o out.png a.heic",
     "a.heic is a HEIC or AVIF picture"},
    {1, "head -c 200 in.ser >a.ser; clstack -o out.png a.ser", "no good frame in a.ser"},
    {1, "ff -i in.ser -s 64x48 a.avi; clstack -o out.png in.ser a.avi",
     "frame 0 of a.avi is 64x48"},
    {1,
     "ff -i in.ser a.h264; ff -i in.ser -s 64x48 b.h264; cat b.h264 >>a.h264; clstack -o out.png "
     "a.h264",
     "the frame size changes"},
    {1, "ff -i in.ser -s 64x48 a.avi; clstack -o out.png --dark a.avi in.ser",
     "the dark frame is 64x48"},
    /* These come before the work: the device is never asked for. */
    {1, "clstack --device nonesuch -o no/out.png in.ser", "cannot write no/out.png"},
    {1, "clstack --device nonesuch -o out.png --csv in.ser in.ser", "it is one of the inputs"},
    {1, "ln -s in.ser a.png; clstack --device nonesuch -o a.png in.ser", "it is one of the inputs"},
    {1, "clstack --device nonesuch -o out.png --flat . in.ser", "it is one of the inputs"},
    /* A disk that fills up. */
    {1, "ff -i in.ser -s 2000x1500 a.mov; trap '' XFSZ; ulimit -f 8000; clstack -o out.png a.mov",
     "cannot write out.png"},
};

START_TEST(refuses_clearly_and_loses_nothing)
{
    studio_film("in.ser", &SHAKY, 2);
    studio_save("out.png", "old", 3);
    assert_says(studio_expect(REFUSALS[_i].status, "%s", REFUSALS[_i].command),
                REFUSALS[_i].message);
    ck_assert_str_eq(studio_run("cat out.png*; head -c 5 in.ser"), "oldLUCAM");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("clstack");
    TCase *tests = studio_case(suite, "features");
    tcase_add_test(tests, aligns_by_default_and_lists_the_shifts);
    tcase_add_loop_test(tests, aligns_colour_video_over_a_long_drift, 0, 4);
    tcase_add_test(tests, keeps_the_sharpest_frames);
    tcase_add_loop_test(tests, takes_out_the_dark_and_the_flat, 0, 3);
    tcase_add_test(tests, takes_a_sequence_in_any_of_three_ways);
    tcase_add_test(tests, stays_under_the_memory_cap);
    tcase_add_test(tests, draws_progress_only_on_a_terminal);
    tests = studio_case(suite, "bad input");
    tcase_add_loop_test(tests, skips_damaged_frames_and_those_built_on_them, 0, 4);
    tcase_add_loop_test(tests, stacks_what_is_left_of_a_cut_off_file, 0, 4);
    tcase_add_test(tests, goes_on_past_a_ruined_file);
    tcase_add_test(tests, takes_names_literally);
    tcase_add_loop_test(tests, refuses_clearly_and_loses_nothing, 0, G_N_ELEMENTS(REFUSALS));
    return suite;
}
