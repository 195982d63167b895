/* clstack on FITS files as cameras and Siril write them. They are made here, without CFITSIO. */
#include "tests/stack/studio.h"

#include <libavutil/intfloat.h>
#include <math.h>

enum { SIDE = 16, AREA = SIDE * SIDE, BLOCK_BYTES = 2880 };

typedef struct {
    int bitpix;
    double zero, unit; /* a level is stored as level / unit - zero */
    const char *cards; /* such as "BAYERPAT='RGGB' XBAYROFF=1" */
    int planes;
} Encoding;

static const Encoding UNSIGNED = {16, 32768, 1, "BZERO=32768", 1};

static void pad(GString *file, char filling)
{
    while (file->len % BLOCK_BYTES)
        g_string_append_c(file, filling);
}

static void write_fits(const char *path, Encoding how, const double *levels)
{
    g_autofree char *third = g_strdup_printf("NAXIS3=%d", how.planes);
    g_autofree char *header =
        g_strdup_printf("SIMPLE=T BITPIX=%d NAXIS=%d NAXIS1=%d NAXIS2=%d %s %s", how.bitpix,
                        how.planes > 1 ? 3 : 2, SIDE, SIDE, how.planes > 1 ? third : "", how.cards);
    g_autoptr(GString) file = g_string_new(NULL);
    g_auto(GStrv) cards = g_strsplit(header, " ", 0);
    for (char **card = cards; *card; card++) {
        const char *value = strchr(*card, '=');
        if (value)
            g_string_append_printf(file,
                                   value[1] == '\'' ? "%-8.*s= %-20s%50s" : "%-8.*s= %20s%50s",
                                   (int)(value - *card), *card, value + 1, "");
    }
    g_string_append(file, "END");
    pad(file, ' ');
    for (int i = 0; i < AREA * how.planes; i++) {
        const double value = levels[i] / how.unit - how.zero;
        const uint64_t bits = how.bitpix == -32   ? av_float2int((float)value)
                              : how.bitpix == -64 ? av_double2int(value)
                                                  : (uint64_t)llround(value);
        for (int shift = ABS(how.bitpix) - 8; shift >= 0; shift -= 8)
            g_string_append_c(file, (char)(bits >> shift));
    }
    pad(file, '\0');
    studio_save(path, file->str, file->len);
}

/* `base`, plus `ripple` times a number from 0 to 20 that changes from pixel to pixel. */
static void write_level(const char *path, Encoding how, double base, double ripple)
{
    double levels[AREA];
    for (int i = 0; i < AREA; i++)
        levels[i] = base + ripple * (i % 21);
    write_fits(path, how, levels);
}

static void assert_everywhere(int channels, const double *levels)
{
    g_autoptr(Shot) shot = studio_load("out.png");
    ck_assert_int_eq(shot->channels, channels);
    for (int i = 0; i < AREA * channels; i++)
        ck_assert_double_eq_tol(65535 * shot->samples[i], levels[i % channels], 0.01);
}

static const Encoding ENCODINGS[] = {
    {16, 0, 1, "", 1},  {16, 50, 0.5, "BSCALE=0.5 BZERO=25", 1},
    {32, 0, 1, "", 1},  {-32, 0, 65535, "", 1},
    {-32, 0, 1, "", 1}, {-64, 0, 65535, "DATAMIN=0.006 DATAMAX=0.007", 1},
};

START_TEST(keeps_levels_however_they_are_stored)
{
    write_level("light.fits", UNSIGNED, 1400, 1);
    write_level("dark.fits", ENCODINGS[_i], 400, 1);
    ck_assert_str_eq(studio_run("clstack -q -o out.png --dark dark.fits light.fits"), "");
    assert_everywhere(1, (double[]){1000});
}
END_TEST

START_TEST(warns_of_what_it_clips)
{
    write_level("signed.fits", ENCODINGS[0], 1000, 0);
    studio_run("clstack -o out.png signed.fits");
    assert_everywhere(1, (double[]){1000});
    write_level("dark.fits", UNSIGNED, 1000, 0);
    ck_assert_str_eq(studio_run("clstack -q -o out.png --dark dark.fits signed.fits"), "");
    assert_everywhere(1, (double[]){0});

    write_level("dark.fits", UNSIGNED, 990, 1);
    assert_says(studio_run("clstack -o out.png --dark dark.fits signed.fits"),
                "47% of the pixels negative");
    write_level("low.fits", ENCODINGS[0], -10, 1);
    assert_says(studio_run("clstack -o out.png low.fits"), "low.fits has many values below black");
}
END_TEST

static const struct {
    const char *cards, *options;
    int red; /* its place in the first cell that is stored */
} MOSAICS[] = {
    {"BAYERPAT='RGGB' ROWORDER='TOP-DOWN'", "", 0},
    {"BAYERPAT='RGGB'", "", 0},
    {"", "--bayer RGGB", 0},
    {"BAYERPAT='RGGB' ROWORDER='BOTTOM-UP'", "", 2},
    {"BAYERPAT='GBRG' XBAYROFF=1", "", 3},
};

START_TEST(keeps_red_red)
{
    double levels[AREA];
    for (int i = 0; i < AREA; i++)
        levels[i] = i / SIDE % 2 * 2 + i % 2 == MOSAICS[_i].red ? 30000 : 0;
    write_fits("in.fits", (Encoding){16, 0, 1, MOSAICS[_i].cards, 1}, levels);
    studio_run("clstack %s -o out.png in.fits", MOSAICS[_i].options);
    assert_everywhere(3, (double[]){30000, 0, 0});
}
END_TEST

/* A dark that does not state its order has that of the lights. */
START_TEST(follows_the_order_of_rows)
{
    write_level("up.fits", ENCODINGS[0], 100, 1);
    write_level("down.fits", (Encoding){16, 0, 1, "ROWORDER='TOP-DOWN'", 1}, 100, 1);
    studio_run("clstack -o up.png up.fits; clstack -o down.png down.fits; clstack -o out.png "
               "--dark up.fits down.fits");
    g_autoptr(Shot) up = studio_load("up.png"), down = studio_load("down.png");
    ck_assert_double_eq_tol(65535 * up->samples[AREA - SIDE], 100, 0.01);
    ck_assert_double_eq_tol(65535 * down->samples[0], 100, 0.01);
    assert_everywhere(1, (double[]){0});
}
END_TEST

START_TEST(takes_three_planes_as_colours_and_more_as_frames)
{
    double levels[4 * AREA];
    for (int i = 0; i < 4 * AREA; i++)
        levels[i] = (double[]){100, 200, 300, 400}[i / AREA];
    write_fits("in[1].fits", (Encoding){-32, 0, 65535, "", 3}, levels);
    studio_run("clstack -o out.png 'in[1].fits'");
    assert_everywhere(3, (double[]){100, 200, 300});
    write_fits("cube.fits", (Encoding){16, 0, 1, "", 4}, levels);
    assert_says(studio_run("clstack -o out.png cube.fits"), "4 of 4");
    assert_everywhere(1, (double[]){250});
}
END_TEST

START_TEST(goes_on_past_a_ruined_file)
{
    write_level("a.fits", UNSIGNED, 1000, 0);
    const char *output = studio_run("head -c 3000 a.fits >b.fits; head -c 200 a.fits >c.fits; "
                                    "LC_ALL=C sed '/NAXIS1/s/NAXIS1  = \\( *\\)        16/NAXIS1  "
                                    "= \\12000000000/' a.fits >d.fits; "
                                    "clstack -o out.png ?.fits");
    assert_says(output, "b.fits is cut off");
    assert_says(output, "c.fits is cut off");
    assert_says(output, "d.fits is cut off");
    assert_everywhere(1, (double[]){1000});
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("clstack FITS");
    TCase *tests = studio_case(suite, "FITS");
    tcase_add_loop_test(tests, keeps_levels_however_they_are_stored, 0, G_N_ELEMENTS(ENCODINGS));
    tcase_add_test(tests, warns_of_what_it_clips);
    tcase_add_loop_test(tests, keeps_red_red, 0, G_N_ELEMENTS(MOSAICS));
    tcase_add_test(tests, follows_the_order_of_rows);
    tcase_add_test(tests, takes_three_planes_as_colours_and_more_as_frames);
    tcase_add_test(tests, goes_on_past_a_ruined_file);
    return suite;
}
