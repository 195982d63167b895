#include "../footage.h"

#include <stdlib.h>

#define SHAKEN(width, height, count, reach, ...) SHAPE(width, height, count, reach, __VA_ARGS__)

enum { NOISE = 3 };

typedef struct {
    const uint8_t *frames;
    int width, height, count, reach, side;
} Clip;

static int pixel_at(Clip clip, int frame, int x, int y)
{
    return clip.frames[((size_t)frame * clip.height + y) * clip.width + x];
}

/* Each frame is a noisy cut from one random picture. Frame 1 has the furthest shift there is. */
static void shake(Case *test, Clip clip, Array *frames)
{
    const int reach = clip.reach, wide = clip.width + 2 * reach, high = clip.height + 2 * reach;
    Array *picture = array_new("picture", UCHAR, GRID(wide, high), ROLE_INPUT);
    array_randomise(picture, test->random, NOISE, 255 - NOISE);
    for (size_t f = 0, i = 0; f < test->shape.z; f++) {
        const int dx = f < 2 ? (int)f * reach : g_rand_int_range(test->random, -reach, reach + 1);
        const int dy = f < 2 ? (int)f * -reach : g_rand_int_range(test->random, -reach, reach + 1);
        for (int y = reach - dy; y < reach - dy + clip.height; y++)
            for (int x = reach - dx; x < reach - dx + clip.width; x++)
                array_set(frames, i++,
                          array_get(picture, y * wide + x) +
                              g_rand_int_range(test->random, -NOISE, NOISE + 1));
    }
    array_free(picture);
}

/* With a `wrapping` of 1 or -1, the differences are taken that way round, in a byte. */
static unsigned score_of(Clip clip, int frame, int tried, int wrapping)
{
    const int dx = tried % clip.side - clip.reach, dy = tried / clip.side - clip.reach;
    unsigned score = 0;
    for (int y = clip.reach; y < clip.height - clip.reach; y++)
        for (int x = clip.reach; x < clip.width - clip.reach; x++) {
            const int difference = pixel_at(clip, frame, x + dx, y + dy) - pixel_at(clip, 0, x, y);
            score += wrapping ? (uint8_t)(wrapping * difference) : abs(difference);
        }
    return score;
}

static void describe_wrapping(Case *test, Clip clip, const Array *scores, int wrapping)
{
    Array *wrapped = case_mistake(
        test, scores,
        "The negative differences have wrapped round in a uchar. Subtract as int, and take abs.");
    for (int i = 0, tries = clip.side * clip.side; i < clip.count * tries; i++)
        array_expect(wrapped, i, score_of(clip, i / tries, i % tries, wrapping), 0);
}

static void expect_shifts(Case *test, Clip clip, Array *scores, Array *shifts)
{
    Array *mirrored = case_mistake(test, scores,
                                   "Each score is that of the opposite shift. Compare (x, y) in "
                                   "frame 0 with (x + dx, y + dy) in frame f.");
    Array *exchanged = case_mistake(test, scores,
                                    "dx and dy are exchanged. Dimension 0 is i, which gives dx and "
                                    "counts fastest in scores.");
    const int side = clip.side, tries = side * side;
    for (int f = 0, first = 0; f < clip.count; f++, first += tries) {
        for (int k = 0; k < tries; k++) {
            const unsigned score = score_of(clip, f, k, 0);
            array_expect(scores, first + k, score, 0);
            array_expect(mirrored, first + tries - 1 - k, score, 0);
            array_expect(exchanged, first + k % side * side + k / side, score, 0);
        }
        int best = tries / 2;
        for (int k = 0; k < tries; k++)
            best = scores->expected[first + k] < scores->expected[first + best] ? k : best;
        const div_t place = div(best, side);
        array_expect(shifts, 2 * f, place.rem - clip.reach, 0);
        array_expect(shifts, 2 * f + 1, place.quot - clip.reach, 0);
    }
}

typedef enum { AS_ASKED, BACKWARDS, DIVIDED_BY_ALL, ACROSS_ROWS, CLAMPED } Gathering;

static void expect_mean(const Case *test, Clip clip, Array *mean, Gathering how)
{
    const double *shifts = case_array(test, "shifts")->expected;
    const int sign = how == BACKWARDS ? -1 : 1;
    for (int i = 0; i < clip.width * clip.height; i++) {
        double sum = 0, covering = 0;
        for (int f = 0; f < clip.count; f++) {
            const int x = i % clip.width + sign * (int)shifts[2 * f];
            const int y = i / clip.width + sign * (int)shifts[2 * f + 1];
            const int near_x = CLAMP(x, 0, clip.width - 1), near_y = CLAMP(y, 0, clip.height - 1);
            const int last = clip.count * clip.width * clip.height - 1;
            const int flat =
                (f * clip.height + near_y) * clip.width + (how == ACROSS_ROWS ? x : near_x);
            const bool counts =
                how == CLAMPED || ((how == ACROSS_ROWS || x == near_x) && y == near_y);
            sum += counts * clip.frames[CLAMP(flat, 0, last)];
            covering += counts || how == DIVIDED_BY_ALL;
        }
        array_expect(mean, i, sum / covering, mean_tolerance(test));
    }
}

static void expect_means(Case *test, Clip clip, Array *mean)
{
    static const char *const causes[] = {
        [BACKWARDS] = "The frames are moved the wrong way, which doubles the shake. What belongs "
                      "at (x, y) is found at (x + dx, y + dy).",
        [DIVIDED_BY_ALL] = "The middle is right and the edges are too dark. Fewer frames cover a "
                           "pixel there, so divide by the number that do.",
        [ACROSS_ROWS] = "The left and right edges take in pixels from the far end of the next row. "
                        "Check x + dx against the width, as well as y + dy against the height.",
        [CLAMPED] = "The middle is right, but the edges are smeared. A frame in which the point is "
                    "out of view must be left out, not read at its nearest pixel.",
    };
    expect_mean(test, clip, mean, AS_ASKED);
    for (Gathering how = BACKWARDS; how <= CLAMPED; how++)
        expect_mean(test, clip, case_mistake(test, mean, causes[how]), how);
}

static void make_case(Case *test)
{
    const Shape shape = test->shape;
    const size_t side = 2 * shape.local + 1, count = shape.z;
    Array *frames = case_frames(test);
    const Clip clip = {frames->data, (int)shape.x,     (int)shape.y,
                       (int)count,   (int)shape.local, (int)side};
    case_label(test, "%zu frames of %zu x %zu and a reach of %zu", count, shape.x, shape.y,
               shape.local);
    Array *scores = case_output(test, "scores", UINT, GRID(side, side * count));
    Array *shifts = case_output(test, "shifts", INT, GRID(2, count));
    Array *mean = case_output(test, "mean", FLOAT, GRID(shape.x, shape.y));
    if (!is_scene(shape)) {
        shake(test, clip, frames);
        expect_shifts(test, clip, scores, shifts);
        describe_wrapping(test, clip, scores, 1);
        describe_wrapping(test, clip, scores, -1);
        expect_means(test, clip, mean);
    }
    if (count > UINT8_MAX)
        test->advice = "Shorter stacks came out right. Is the sum, or the count of the frames in "
                       "view, too small for this many?";
    else if (shape.x * shape.y > UINT16_MAX)
        test->advice = "Smaller frames came out right. A score here is too large for a float to "
                       "hold exactly, and an index for 16 bits.";
    case_scalar(test, "width", INT, clip.width);
    case_scalar(test, "height", INT, clip.height);
    case_scalar(test, "count", INT, clip.count);
    case_scalar(test, "reach", INT, clip.reach);
    case_launch(test, "score_shifts", "frames width height count reach scores",
                (Launch){{side, side, count}, {4, 4, 2}, .any_local = true});
    case_launch(test, "pick_shifts", "scores count reach shifts",
                (Launch){{count}, {4}, .any_local = true});
    case_launch(test, "stack_shifted", "frames width height count shifts mean",
                (Launch){{shape.x, shape.y}, {8, 4}, .any_local = true});
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES(SHAKEN(7, 5, 2, 1), SHAKEN(6, 9, 3, 1), SHAKEN(13, 10, 5, 2)),
    .large = SHAPES(SHAKEN(9, 8, MOST_STACKED, 2), SHAKEN(40, 31, 2, 3), SHAKEN(61, 47, 7, 3),
                    SHAKEN(5, 4, 3, 0), SHAKEN(23, 21, 3, 9), SHAKEN(4096, 3, 2, 1),
                    SHAKEN(641, 409, 2, 1)),
    .wide = SHAKEN(16, 16, 16, 2),
    .demo = {"bmp", SHAKEN(256, 192, 32, SCENE_JITTER, .variant = SCENE_SHAKEN), draw_stack},
};
