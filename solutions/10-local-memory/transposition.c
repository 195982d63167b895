#include "transposition.h"

enum { USUAL_TILE = 32, MOST_EXPLAINED_ELEMENTS = 4096 };

/* Groups of 8 x 8, 32 x 8 and 64 x 4. */
static size_t rows_of(size_t tile)
{
    return MIN(8, 256 / tile);
}

static void describe_mistakes(Case *test, const Array *in, const Array *out)
{
    const size_t side = test->shape.x, tile = test->shape.local;
    Array *unturned = case_mistake(
        test, out,
        "Within each square, the floats keep their order. Swapping the indices twice is the same "
        "as not swapping them: fill the tile one way round, and read it the other.");
    Array *unmoved = case_mistake(
        test, out,
        "Each square is transposed where it lies. It must also move across the diagonal: its first "
        "row in out is its first column in in.");
    for (size_t i = 0; i < out->length; i++) {
        const size_t down = i / side % tile, across = i % side % tile;
        const size_t top = i / side - down, left = i % side - across;
        array_expect(unturned, i, array_get(in, (left + down) * side + top + across), 0);
        array_expect(unmoved, i, array_get(in, (top + across) * side + left + down), 0);
    }
}

void make_transposition(Case *test)
{
    const size_t width = test->shape.x, height = test->shape.y;
    const size_t tile = test->shape.local, rows = rows_of(tile);
    case_label(test, "width = %zu, height = %zu, TILE = %zu and ROWS = %zu", width, height, tile,
               rows);
    if (tile != USUAL_TILE)
        case_options(test, "-DTILE=%zu -DROWS=%zu", tile, rows);
    if (test->shape.variant == OTHER_TILE)
        test->advice = "Other cases passed with TILE = 32 and ROWS = 8. Does a number stand where "
                       "one of those names should?";
    if (test->shape.variant == FIRST_OBLONG)
        test->advice =
            "Square matrices passed. This one is not square: out has `width` rows, each `height` "
            "floats long, so its index and its guard both differ from those of in.";
    test->hides_inputs = true;
    test->can_shrink = true;
    const Array *in = case_input(test, "in", FLOAT, GRID(width, height), -100, 100);
    Array *out = case_output(test, "out", FLOAT, GRID(height, width));
    case_scalar(test, "width", UINT, width);
    case_scalar(test, "height", UINT, height);
    case_launch(test, "transpose", "width height in out",
                (Launch){{width, (height + tile - 1) / tile * rows}, {tile, rows}, false});
    if (test->is_timed)
        return;
    for (size_t i = 0; i < out->length; i++)
        array_expect(out, i, array_get(in, i % height * width + i / height), 0);
    if (width == height && (width < tile || width % tile == 0) &&
        out->length <= MOST_EXPLAINED_ELEMENTS)
        describe_mistakes(test, in, out);
}

double bytes_in_and_out(Shape shape)
{
    return 2.0 * sizeof(float) * (double)(shape.x * shape.y);
}
