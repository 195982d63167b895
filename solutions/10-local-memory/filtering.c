#include "filtering.h"

enum { MOST_EXPLAINED_PIXELS = 1024 };

/* How a kernel departs from the contract. */
typedef enum {
    RIGHT,
    ZEROS_OUTSIDE,
    WRAPS_ROUND,
    UNSIGNED_ROW,
    UNSIGNED_COLUMN,
    UNSIGNED_BOTH,
    STARTS_AT_THE_PIXEL,
    ENDS_AT_THE_PIXEL,
    ONE_SHORT,
    STOPS_AT_THE_GROUP,
    NOT_DIVIDED,
    WEIGHTS_CROSSED,
    ROW_FIRST,
    WEIGHTS_REVERSED,
    HALF_A_PIXEL_OFF,
    NORMALISED,
    SLIP_COUNT,
} Slip;

static const char unsigned_place[] =
    "A place before the picture's first row or column gets its last one. In an unsigned type, such "
    "as the size_t of an id, -1 is a huge number. Work out the place as an int.";

static const char *const causes[SLIP_COUNT] = {
    [ZEROS_OUTSIDE] = "Places outside the picture count as zero here, so its edges darken. They "
                      "should count as the nearest pixel inside it.",
    [WRAPS_ROUND] = "A place outside the picture is taken from the opposite edge. It should be the "
                    "nearest pixel inside.",
    [UNSIGNED_ROW] = unsigned_place,
    [UNSIGNED_COLUMN] = unsigned_place,
    [UNSIGNED_BOTH] = unsigned_place,
    [STARTS_AT_THE_PIXEL] = "The result has moved up and to the left: each window starts at its "
                            "pixel. It should start one radius before it, in both directions.",
    [ENDS_AT_THE_PIXEL] = "The result has moved down and to the right: each window ends at its "
                          "pixel. The radius is taken off once too often.",
    [ONE_SHORT] = "Each window lacks its last row and column. It runs from -radius to radius, with "
                  "both ends included.",
    [STOPS_AT_THE_GROUP] = "Windows stop at the edge of their group's square, which leaves seams. "
                           "The halo holds the pixels of the squares next door.",
    [NOT_DIVIDED] = "These are the windows' sums. Divide each by its number of pixels.",
    [WEIGHTS_CROSSED] = "The weights are read column by column. They are stored row after row, so "
                        "the step to the next weight is a step across.",
    [ROW_FIRST] = "The picture is read transposed. An image's coordinates are (column, row).",
    [WEIGHTS_REVERSED] = "The weights are read back to front, as mathematicians define it. Here "
                         "weights[0] goes with the window's top left pixel.",
    [NORMALISED] = "Only the picture's corners are read. The sampler takes 1 to be the far edge, "
                   "but your coordinates count pixels: use CLK_NORMALIZED_COORDS_FALSE.",
    [HALF_A_PIXEL_OFF] = "Each read blends four pixels. With CLK_FILTER_LINEAR a whole number is a "
                         "pixel's corner. Use CLK_FILTER_NEAREST.",
};

typedef struct {
    Shape shape;
    const Array *picture, *weights;
    Slip slip;
} Filter;

/* Where, along one dimension, the pixel at `centre` looks for the one `away` from it; or -1. */
static long look(Filter filter, long centre, long away, bool is_row)
{
    const long radius = (long)filter.shape.z, tile = (long)filter.shape.local;
    const long length = (long)(is_row ? filter.shape.y : filter.shape.x);
    long place = centre + away;
    place += filter.slip == STARTS_AT_THE_PIXEL ? radius : 0;
    place -= filter.slip == ENDS_AT_THE_PIXEL ? radius : 0;
    place *= filter.slip == NORMALISED ? length : 1;
    if (filter.slip == STOPS_AT_THE_GROUP)
        place = CLAMP(place, centre / tile * tile, centre / tile * tile + tile - 1);
    if (filter.slip == WRAPS_ROUND)
        return (place % length + length) % length;
    if (place < 0 &&
        (filter.slip == UNSIGNED_BOTH || filter.slip == (is_row ? UNSIGNED_ROW : UNSIGNED_COLUMN)))
        return length - 1;
    const long nearest = CLAMP(place, 0, length - 1);
    const bool is_dropped = (filter.slip == ZEROS_OUTSIDE && nearest != place) ||
                            (filter.slip == ONE_SHORT && away == radius);
    return is_dropped ? -1 : nearest;
}

static double pixel_near(Filter filter, size_t index, long down, long across)
{
    const long width = (long)filter.shape.x;
    const long row = look(filter, (long)index / width, down, true);
    const long col = look(filter, (long)index % width, across, false);
    const long place = filter.slip == ROW_FIRST ? col * width + row : row * width + col;
    return row < 0 || col < 0 ? 0 : ((const float *)filter.picture->data)[place];
}

static double term(Filter filter, size_t index, long down, long across)
{
    const long radius = (long)filter.shape.z, side = 2 * radius + 1;
    double pixel = pixel_near(filter, index, down, across);
    if (filter.slip == HALF_A_PIXEL_OFF)
        pixel = (pixel + pixel_near(filter, index, down - 1, across) +
                 pixel_near(filter, index, down, across - 1) +
                 pixel_near(filter, index, down - 1, across - 1)) /
                4;
    if (!filter.weights)
        return filter.slip == NOT_DIVIDED ? pixel : pixel / (double)(side * side);
    const long away = filter.slip == WEIGHTS_CROSSED    ? across * side + down
                      : filter.slip == WEIGHTS_REVERSED ? -(down * side + across)
                                                        : down * side + across;
    return pixel * array_get(filter.weights, side * side / 2 + away);
}

static void expect_pixels(Filter filter, Array *out)
{
    const long radius = (long)filter.shape.z, side = 2 * radius + 1;
    for (size_t i = 0; i < out->length; i++) {
        double sum = 0, magnitude = 0;
        for (long down = -radius; down <= radius; down++) {
            for (long across = -radius; across <= radius; across++) {
                const double value = term(filter, i, down, across);
                sum += value;
                magnitude += fabs(value);
            }
        }
        /* A division may be 2.5 ULPs out, which is five roundings; and there may be two. */
        array_expect(out, i, sum, rounding_error((double)(side * side + 10), magnitude));
    }
}

/* Some slips need a tile, and others need weights or a sampler. */
static bool can_happen(Slip slip, Shape shape, bool has_weights)
{
    if (slip == ROW_FIRST && shape.x != shape.y)
        return false;
    return has_weights ? slip != STOPS_AT_THE_GROUP && slip != NOT_DIVIDED : slip < WEIGHTS_CROSSED;
}

void filter_picture(Case *test, const Array *picture, const Array *weights)
{
    Array *out = case_output(test, "out", FLOAT, picture->layout);
    test->hides_inputs = true;
    if (test->is_timed)
        return;
    expect_pixels((Filter){test->shape, picture, weights, RIGHT}, out);
    for (Slip slip = RIGHT + 1; slip < SLIP_COUNT && out->length <= MOST_EXPLAINED_PIXELS; slip++)
        if (can_happen(slip, test->shape, weights))
            expect_pixels((Filter){test->shape, picture, weights, slip},
                          case_mistake(test, out, causes[slip]));
}

double filter_operations(Shape shape)
{
    const size_t side = 2 * shape.z + 1;
    return 2.0 * (double)(side * side * shape.x * shape.y);
}
