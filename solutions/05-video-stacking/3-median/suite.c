#include "../footage.h"

static void sort(uint8_t *values, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const uint8_t value = values[i];
        size_t j = i;
        for (; j > 0 && values[j - 1] > value; j--)
            values[j] = values[j - 1];
        values[j] = value;
    }
}

static double lower_middle(uint8_t *values, size_t count, const Case *test G_GNUC_UNUSED)
{
    sort(values, count);
    const size_t rank = (count - 1) / 2;
    return values[rank];
}

static double upper_middle(uint8_t *values, size_t count, const Case *test G_GNUC_UNUSED)
{
    sort(values, count);
    const size_t rank = count / 2;
    return values[rank];
}

static double median_of(uint8_t *values, size_t count, const Case *test)
{
    return (lower_middle(values, count, test) + upper_middle(values, count, test)) / 2;
}

static double one_rank_low(uint8_t *values, size_t count, const Case *test)
{
    sort(values, count);
    return count < 3 ? 0 : median_of(values, count - 2, test);
}

#define TWO_MIDDLES " of the two middle values. With an even count, the median is their mean."

static void make_case(Case *test)
{
    const size_t pixels = case_frames(test)->layout.width;
    test->can_shrink = true;
    Array *median = case_output(test, "median", FLOAT, LIST(pixels));
    expect_combined(test, median, median_of, rounding_error(3, 255));
    mistake_combined(test, median, lower_middle, "This is the lower" TWO_MIDDLES);
    mistake_combined(test, median, upper_middle, "This is the upper" TWO_MIDDLES);
    mistake_combined(test, median, one_rank_low,
                     "This is one place too low in the sorted order. Ranks start at 0, so at least "
                     "rank + 1 values are at most the one that you want.");
    if (test->shape.z > UINT8_MAX)
        test->advice = "Shorter stacks came out right. Is a counter or an array too small for this "
                       "many frames, or are equal values counted wrongly?";
    case_launch(test, "stack_median", "frames pixels count median",
                (Launch){{pixels}, {test->shape.local}, .any_local = true});
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES(FRAMES(5, 1, 3, .local = 4), FRAMES(7, 1, 4, .local = 4),
                    FRAMES(1, 1, 1, .local = 4), FRAMES(33, 1, 2, .local = 32),
                    FRAMES(9, 1, 21, .local = 4, .variant = BRIGHT), TALLEST_STACK(STEADY),
                    FRAMES(1, 1, 300, .local = 4, .variant = STEADY)),
    .large =
        SHAPES(FRAMES(3, 1, 1023, .local = 4, .variant = BRIGHT), FRAMES(65, 1, 1024, .local = 32),
               FRAMES(9, 1, 512, .local = 4, .variant = STEADY), FRAMES(4099, 1, 1, .local = 64),
               FRAMES(641, 409, 4, .local = 64)),
    .wide = FRAMES(1024, 1, 4, .local = 64),
    .demo = {"bmp", SCENE(24, SCENE_WITH_TRAILS), draw_stack},
};
