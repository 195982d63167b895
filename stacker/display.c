#include "stacker/display.h"

#include <glib.h>
#include <math.h>

static const double GAMMA = 2.2;
/* In cd/m², from BT.2100 and BT.2408: the display that HLG is graded on, and a white wall. */
static const double HLG_PEAK = 1000, PQ_PEAK = 10000, DIFFUSE_WHITE = 203;
/* Light above this part of white is squeezed, so that highlights keep their shape. */
static const float KNEE = 0.6F;

static const float TO_BT709[][3][3] = {
    [GAMUT_BT709] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    [GAMUT_BT2020] = {{1.6605F, -0.5877F, -0.0728F},
                      {-0.1246F, 1.1329F, -0.0083F},
                      {-0.0181F, -0.1006F, 1.1187F}},
    [GAMUT_P3] = {{1.2249F, -0.2249F, 0}, {-0.0421F, 1.0421F, 0}, {-0.0196F, -0.0786F, 1.0982F}},
};

ColourSpace colour_space_of(const AVFrame *pixels)
{
    ColourSpace space = {0};
    if (pixels->color_trc == AVCOL_TRC_ARIB_STD_B67)
        space.transfer = TRANSFER_HLG;
    else if (pixels->color_trc == AVCOL_TRC_SMPTE2084)
        space.transfer = TRANSFER_PQ;
    if (pixels->color_primaries == AVCOL_PRI_BT2020)
        space.gamut = GAMUT_BT2020;
    else if (pixels->color_primaries == AVCOL_PRI_SMPTE432)
        space.gamut = GAMUT_P3;
    return space;
}

bool colour_space_equal(ColourSpace a, ColourSpace b)
{
    return a.transfer == b.transfer && a.gamut == b.gamut;
}

/* BT.2100's curves. White is 1, except in HLG, where that is the peak of the scene's light. */
static double to_light(ColourSpace space, double signal)
{
    if (space.transfer == TRANSFER_HLG)
        return signal <= 0.5 ? signal * signal / 3
                             : (exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
    if (space.transfer == TRANSFER_GAMMA)
        return pow(signal, GAMMA);
    const double root = pow(signal, 1 / 78.84375);
    return pow(fmax(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root), 1 / 0.1593017578125) *
           PQ_PEAK / DIFFUSE_WHITE;
}

/* One gain for the three channels keeps the hue. */
static float highlight_gain(const float rgb[3])
{
    const float largest = MAX(rgb[0], MAX(rgb[1], rgb[2])), over = (largest - KNEE) / (1 - KNEE);
    return over > 0 ? (KNEE + (1 - KNEE) * over / (1 + over)) / largest : 1;
}

static void convert_pixel(ColourSpace from, const float light[3], float rgb[3])
{
    float gain = 1;
    if (from.transfer == TRANSFER_HLG)
        gain = (float)(HLG_PEAK / DIFFUSE_WHITE) *
               powf(0.2627F * light[0] + 0.6780F * light[1] + 0.0593F * light[2], 0.2F);
    for (int c = 0; c < 3; c++) {
        const float *row = TO_BT709[from.gamut][c];
        rgb[c] = gain * (row[0] * light[0] + row[1] * light[1] + row[2] * light[2]);
    }
    gain = from.transfer == TRANSFER_GAMMA ? 1 : highlight_gain(rgb);
    for (int c = 0; c < 3; c++)
        rgb[c] = powf(CLAMP(gain * rgb[c], 0, 1), (float)(1 / GAMMA));
}

void display_convert(ColourSpace from, uint16_t *const channels[3], size_t count)
{
    if (colour_space_equal(from, (ColourSpace){0}))
        return;
    g_autofree float *lights = g_new(float, UINT16_MAX + 1);
    for (int level = 0; level <= UINT16_MAX; level++)
        lights[level] = (float)to_light(from, (double)level / UINT16_MAX);
    for (size_t i = 0; i < count; i++) {
        float rgb[3];
        convert_pixel(
            from, (float[]){lights[channels[0][i]], lights[channels[1][i]], lights[channels[2][i]]},
            rgb);
        for (int c = 0; c < 3; c++)
            channels[c][i] = (uint16_t)(rgb[c] * UINT16_MAX + 0.5F);
    }
}
