#include "kernels/stack/patches.h"

#include "kernels/stack/median.h"

#include <math.h>
#include <string.h>

enum {
    MARGIN = 4, /* from the frame's edge: room for a surface */
    MAX_RADIUS = 3 * MAX_SCALE + 1,
    AREA = MAX_PATCH_SIDE * MAX_PATCH_SIDE,
    NOISE_SAMPLES = 64,
    STRONG_PATCHES = 3, /* one or two may be a passing light */
};

/* A patch is dropped if it has less than USUAL_SHARE of a strong patch's power. A faint star is
 * kept down to LEAST_SHARE, if it has ABOVE_BACKGROUND times the power of the middling square. */
static const double USUAL_SHARE = 0.005, LEAST_SHARE = 1e-4, ABOVE_BACKGROUND = 10;
/* A subject in less than this part of the cells is a small one, such as a planet. */
static const double SMALL_SUBJECT = 0.35;
/* For a patch that adds to the precision, but little to the evidence. */
static const float SPARE_VOTE = 0.05F;

typedef struct {
    const float *values;
    const Plane *plane;
    int side;
} Guide;

typedef struct {
    int x, y;
    float interest;
    bool leads_cell;
} Candidate;

static float value_at(const Guide *guide, int x, int y)
{
    const Plane *plane = guide->plane;
    return guide
        ->values[CLAMP(y, 0, plane->height - 1) * plane->pitch + CLAMP(x, 0, plane->width - 1)];
}

/* The variance of the noise, from the twist of 2 x 2 blocks, which little else has. */
static double noise_variance(const Guide *guide)
{
    float twists[NOISE_SAMPLES * NOISE_SAMPLES];
    for (int i = 0; i < (int)G_N_ELEMENTS(twists); i++) {
        const int x = i % NOISE_SAMPLES * (guide->plane->width - 1) / NOISE_SAMPLES;
        const int y = i / NOISE_SAMPLES * (guide->plane->height - 1) / NOISE_SAMPLES;
        twists[i] = fabsf(value_at(guide, x, y) - value_at(guide, x + 1, y) -
                          value_at(guide, x, y + 1) + value_at(guide, x + 1, y + 1));
    }
    return pow(1.4826 * median_of(twists, G_N_ELEMENTS(twists)) / 2, 2);
}

/* The squared curvature of the square's coarse picture of 8 x 8 blocks. */
static float interest_at(const Guide *guide, int left, int top)
{
    const int block = guide->side / 8;
    float sums[8][8] = {0};
    for (int y = 0; y < guide->side; y++) {
        const float *row = guide->values + (top + y) * guide->plane->pitch + left;
        for (int i = 0; i < block; i++)
            for (int x = 0; x < 8; x++)
                sums[y / block][x] += row[x * block + i];
    }
    float interest = 0;
    for (int y = 1; y < 7; y++)
        for (int x = 1; x < 7; x++) {
            const float curve =
                4 * sums[y][x] - sums[y][x - 1] - sums[y][x + 1] - sums[y - 1][x] - sums[y + 1][x];
            interest += curve * curve;
        }
    return interest;
}

static int compare_candidates(const void *a, const void *b)
{
    const Candidate *first = a, *second = b;
    return first->leads_cell != second->leads_cell
               ? second->leads_cell - first->leads_cell
               : compare_floats(&second->interest, &first->interest);
}

/* Squares that overlap by half: the best of each cell first, then the rest, best first. */
static GArray *list_candidates(const Guide *guide)
{
    const int step = guide->side / 2;
    const int columns = (guide->plane->width - guide->side - 2 * MARGIN) / step + 1;
    const int rows = (guide->plane->height - guide->side - 2 * MARGIN) / step + 1;
    GArray *list = g_array_sized_new(false, true, sizeof(Candidate), columns * rows);
    Candidate *candidates = (Candidate *)g_array_set_size(list, columns * rows)->data;
    Candidate *leaders[PATCH_GRID * PATCH_GRID] = {0};
    for (int i = 0; i < columns * rows; i++) {
        const int column = i % columns, row = i / columns;
        Candidate *candidate = &candidates[i];
        candidate->x = MARGIN + column * step;
        candidate->y = MARGIN + row * step;
        candidate->interest = interest_at(guide, candidate->x, candidate->y);
        Candidate **leader =
            &leaders[row * PATCH_GRID / rows * PATCH_GRID + column * PATCH_GRID / columns];
        if (!*leader || candidate->interest > (*leader)->interest)
            *leader = candidate;
    }
    for (int i = 0; i < PATCH_GRID * PATCH_GRID; i++)
        if (leaders[i])
            leaders[i]->leads_cell = true;
    g_array_sort(list, compare_candidates);
    return list;
}

static double dot(const float *a, const float *b, int count)
{
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < count; i++)
        sum += (double)a[i] * b[i];
    return sum;
}

/* Takes from `vector` its part along `direction`. */
static void remove_part(float *vector, const float *direction, int count)
{
    const double length = dot(direction, direction, count);
    const float part = length > 1e-12 ? (float)(dot(vector, direction, count) / length) : 0;
    for (int i = 0; i < count; i++)
        vector[i] -= part * direction[i];
}

/* What all the patches of one guide are made with. */
typedef struct {
    int radius;
    float blur[2 * MAX_RADIUS + 1], slope[2 * MAX_RADIUS + 1]; /* a Gaussian, and its derivative */
    float fade[AREA];                                          /* towards the patch's edges */
    double variance;                                           /* of the noise */
    double noise_power;                                        /* what that gives a patch */
} Mould;

static void mould_init(Mould *mould, const Guide *guide, int scale)
{
    const int side = guide->side, radius = mould->radius = 3 * scale + 1, taps = 2 * radius + 1;
    for (int i = 0; i < taps; i++) {
        const double u = (double)(i - radius) / scale;
        mould->blur[i] = (float)(exp(-u * u / 2) / (scale * sqrt(2 * G_PI)));
        mould->slope[i] = (float)(mould->blur[i] * u / scale);
    }
    double edge[MAX_PATCH_SIDE] = {0}, weight = 0;
    for (int i = 0; i < side; i++) {
        edge[i] = sin(G_PI_2 * fmin(1, fmin(i + 0.5, side - i - 0.5) / (side / 8.0)));
        weight += pow(edge[i], 4);
    }
    for (int i = 0; i < side * side; i++)
        mould->fade[i] = (float)(edge[i % side] * edge[i / side]);
    mould->variance = noise_variance(guide);
    mould->noise_power = 2 * mould->variance * weight * weight *
                         dot(mould->blur, mould->blur, taps) *
                         dot(mould->slope, mould->slope, taps);
}

/* Filters the square at `place` with `across` along its rows and `down` along its columns. */
static void filter(const Guide *guide, const Candidate *place, int radius, const float *across,
                   const float *down, float *square)
{
    const int side = guide->side;
    memset(square, 0, sizeof *square * side * side);
    for (int y = -radius; y < side + radius; y++) {
        float row[MAX_PATCH_SIDE + 2 * MAX_RADIUS] = {0}, filtered[MAX_PATCH_SIDE] = {0};
        for (int x = -radius; x < MAX_PATCH_SIDE + radius; x++)
            row[x + radius] = value_at(guide, place->x + x, place->y + y);
        for (int i = 0; i <= 2 * radius; i++)
            for (int x = 0; x < MAX_PATCH_SIDE; x++)
                filtered[x] += across[i] * row[x + i];
        for (int to = MAX(0, y - radius); to < MIN(side, y + radius + 1); to++)
#pragma omp simd
            for (int x = 0; x < side; x++)
                square[to * side + x] += down[y - to + radius] * filtered[x];
    }
}

/* Fades a pattern out at its edges, and makes it blind to a constant and to the reference itself.
 */
static void shape(const Guide *guide, const Mould *mould, const Candidate *place, float *pattern)
{
    const int side = guide->side, area = side * side;
    float reference[AREA] = {0};
    for (int i = 0; i < area; i++) {
        reference[i] = mould->fade[i] * value_at(guide, place->x + i % side, place->y + i / side);
        pattern[i] *= mould->fade[i];
    }
    remove_part(reference, mould->fade, area);
    remove_part(pattern, mould->fade, area);
    remove_part(pattern, reference, area);
    for (int i = 0; i < area; i++)
        pattern[i] *= mould->fade[i];
}

static Patch describe(int side, const Candidate *place, const float *across, const float *down)
{
    double power = 0;
    Point moment = {0};
    for (int y = 0, i = 0; y < side; y++)
        for (int x = 0; x < side; x++, i++) {
            const double own = across[i] * across[i] + down[i] * down[i];
            power += own;
            moment = (Point){moment.x + x * own, moment.y + y * own};
        }
    return (Patch){place->x,
                   place->y,
                   {place->x + moment.x / power, place->y + moment.y / power},
                   .vote = SPARE_VOTE,
                   .power = (float)power};
}

/* Writes the patterns of the next patch, without counting it yet. */
static Patch make_patch(Patches *patches, const Guide *guide, const Mould *mould,
                        const Candidate *place)
{
    const int side = guide->side, pattern_floats = (side + 2 * PATTERN_PADDING) * side;
    float *across =
        patches->patterns + 2 * patches->count * pattern_floats + PATTERN_PADDING * side;
    float *down = across + pattern_floats;
    filter(guide, place, mould->radius, mould->slope, mould->blur, across);
    filter(guide, place, mould->radius, mould->blur, mould->slope, down);
    shape(guide, mould, place, across);
    shape(guide, mould, place, down);
    return describe(side, place, across, down);
}

static bool touches_edge(const Guide *guide, const Patch *patch)
{
    const int reach = guide->side + guide->side / 2 + MARGIN;
    return MIN(patch->left, patch->top) == MARGIN || patch->left + reach > guide->plane->width ||
           patch->top + reach > guide->plane->height;
}

/* Squares overlap, so one bright star can lead four cells. It must still have one vote. */
static bool repeats_another(const Patches *patches, const Patch *patch)
{
    for (const Patch *other = patches->patches; other < patches->patches + patches->count; other++)
        if (other->vote == 1 && hypot(other->centre.x - patch->centre.x,
                                      other->centre.y - patch->centre.y) < patches->side / 3.0)
            return true;
    return false;
}

void patches_choose(Patches *patches, const float *guide_values, const Plane *plane, int scale)
{
    const int shorter = MIN(plane->width, plane->height);
    const int side = CLAMP(shorter / 16 * 8, 8, MAX_PATCH_SIDE);
    memset(patches, 0, sizeof *patches);
    patches->side = side;
    patches->error = INFINITY;
    if (shorter < side + 2 * MARGIN)
        return;

    const Guide guide = {guide_values, plane, side};
    Mould mould;
    mould_init(&mould, &guide, scale);
    g_autoptr(GArray) list = list_candidates(&guide);
    const Candidate *candidates = (const Candidate *)list->data;
    guint cells = 0;
    while (cells < list->len && candidates[cells].leads_cell)
        cells++;
    const double strong =
        make_patch(patches, &guide, &mould, &candidates[MIN(STRONG_PATCHES, cells) - 1]).power;
    const double middling = make_patch(patches, &guide, &mould, &candidates[list->len / 2]).power;
    /* More than noise gives by chance, even to the luckiest of many patches. */
    const double enough =
        fmax(CLAMP(ABOVE_BACKGROUND * middling, LEAST_SHARE * strong, USUAL_SHARE * strong),
             mould.noise_power * (1 + 25.0 * scale / side));
    patches->strong_power = INFINITY;
    double power = 0;
    int vote_count = 0;
    for (guint i = 0; i < MIN(list->len, 2 * MAX_PATCHES) && patches->count < MAX_PATCHES; i++) {
        Patch patch = make_patch(patches, &guide, &mould, &candidates[i]);
        if (patch.power <= enough)
            continue;
        power += patch.power;
        patches->coverage += (double)candidates[i].leads_cell / cells;
        patches->is_cut |= patch.power > strong / 4 && touches_edge(&guide, &patch);
        if (candidates[i].leads_cell && !repeats_another(patches, &patch)) {
            patch.vote = 1;
            if (vote_count++ < STRONG_PATCHES)
                patches->strong_power = fminf(patches->strong_power, patch.power);
        }
        patches->patches[patches->count++] = patch;
    }
    patches->is_cut &= patches->coverage < SMALL_SUBJECT;
    /* Noise pulls on the whole of a pattern, and only the scene's part of it pulls back. */
    if (patches->count)
        patches->error =
            sqrt(2 * mould.variance * power) / (power - patches->count * mould.noise_power);
}
