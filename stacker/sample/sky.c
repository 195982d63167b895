#include "stacker/sample/sky.h"

#include <glib.h>
#include <math.h>

enum { FIELD_SIDES = 3, STAR_SKY = 1000, GROUND = 32768, BRIGHTEST = 30000 };

typedef struct {
    double x, y, radius, height;
} Spot;

/* Anywhere in a field that is FIELD_SIDES frames each way, from its middle. */
static Spot random_spot(const Sky *sky, GRand *random)
{
    Spot spot;
    spot.x = (g_rand_double(random) - 0.5) * FIELD_SIDES * sky->width;
    spot.y = (g_rand_double(random) - 0.5) * FIELD_SIDES * sky->height;
    const double rarity = 1 / g_rand_double_range(random, 0.002, 1);
    spot.radius = 1.4 * (sky->is_ground ? pow(rarity, 0.4) : 1);
    spot.height = sky->is_ground ? g_rand_double_range(random, -7000, 7000)
                                 : fmin(60 * pow(rarity, 1.3), BRIGHTEST);
    return spot;
}

static void draw_spot(const Sky *sky, Spot spot, float *values, float *profile)
{
    const double reach = 5 * spot.radius, rate = -0.5 / (spot.radius * spot.radius);
    const int left = (int)fmax(0, spot.x - reach),
              right = (int)fmin(sky->width, spot.x + reach + 1);
    const int top = (int)fmax(0, spot.y - reach),
              bottom = (int)fmin(sky->height, spot.y + reach + 1);
    for (int x = left; top < bottom && x < right; x++)
        profile[x] = (float)(spot.height * exp(rate * (x - spot.x) * (x - spot.x)));
    for (int y = top; left < right && y < bottom; y++) {
        const float weight = (float)exp(rate * (y - spot.y) * (y - spot.y));
        for (int x = left; x < right; x++)
            values[y * sky->width + x] += weight * profile[x];
    }
}

/* The sum of four bytes is near enough to Gaussian. */
static double random_noise(GRand *random)
{
    const guint32 bits = g_rand_int(random);
    return ((bits & 255) + (bits >> 8 & 255) + (bits >> 16 & 255) + (bits >> 24) - 510.0) / 147.8;
}

float *sky_draw(const Sky *sky, SkyPose pose, int frame)
{
    const int area = sky->width * sky->height;
    float *values = g_new0(float, area);
    g_autoptr(GRand) noise = g_rand_new_with_seed_array((guint32[]){sky->seed, frame}, 2);
    for (int i = 0; i < area; i++)
        values[i] =
            (float)((sky->is_ground ? GROUND : STAR_SKY) + sky->noise * random_noise(noise));

    const double scale = 1 + pose.zoom, angle = pose.degrees * G_PI / 180;
    const double a = scale * cos(angle), b = scale * sin(angle);
    g_autofree float *profile = g_new0(float, sky->width);
    g_autoptr(GRand) random = g_rand_new_with_seed(sky->seed);
    for (int i = 0; i < sky->spots * FIELD_SIDES * FIELD_SIDES; i++) {
        const Spot spot = random_spot(sky, random);
        draw_spot(sky,
                  (Spot){a * spot.x - b * spot.y + (sky->width - 1) / 2.0 + pose.x,
                         b * spot.x + a * spot.y + (sky->height - 1) / 2.0 + pose.y,
                         scale * spot.radius, spot.height},
                  values, profile);
    }
    return values;
}

bool sky_save(const Sky *sky, const float *values, const char *path)
{
    g_autoptr(GString) file = g_string_new(NULL);
    g_string_printf(file, "P5 %d %d 65535\n", sky->width, sky->height);
    for (int i = 0; i < sky->width * sky->height; i++) {
        const int level = (int)(CLAMP(values[i], 0, UINT16_MAX) + 0.5F);
        g_string_append_c(file, (char)(level >> 8));
        g_string_append_c(file, (char)level);
    }
    return g_file_set_contents_full(path, file->str, (gssize)file->len, G_FILE_SET_CONTENTS_NONE,
                                    0666, NULL);
}
