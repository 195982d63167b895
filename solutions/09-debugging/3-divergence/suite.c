#include "grader/suite.h"

#define SEARCH(keys, entries, ...) SHAPE(keys, entries, __VA_ARGS__)

enum { KEYS = 64, ENTRIES = 96, GROUP = 32 };
enum { HOLDS_EXTREMES = 1 };
/* In bytes: each group reads the table, and each work-item its key, at worst once for each tile. */
enum { TILED = 4 * (KEYS / GROUP * ENTRIES + KEYS * ENTRIES / GROUP) };

static int first_place(const Array *table, double key)
{
    for (size_t k = 0; k < table->length; k++)
        if (array_get(table, k) == key)
            return (int)k;
    return -1;
}

static void make_case(Case *test)
{
    const size_t n = test->shape.x, entries = test->shape.y, local = test->shape.local;
    case_label(test, "n = %zu, entries = %zu, groups of %zu", n, entries, local);
    /* From so few values, some keys are missing and some entries repeat. */
    Array *keys = case_input(test, "keys", UINT, LIST(n), 0, (double)entries);
    Array *table = case_input(test, "table", UINT, LIST(entries), 1, (double)entries);
    /* One work-item is done at once, one with the last entry, and one never. */
    array_set(table, entries - 1, (double)entries + 1);
    /* The last two would be found in a padded tile, or be taken for no key at all. */
    const double chosen[] = {array_get(table, 0), (double)entries + 1, (double)entries + 2, 0,
                             G_MAXUINT32};
    if (test->shape.variant == HOLDS_EXTREMES) {
        array_set(table, entries - 2, 0);
        array_set(table, entries - 3, G_MAXUINT32);
    }
    for (size_t i = 0; i < MIN(n, G_N_ELEMENTS(chosen)); i++)
        array_set(keys, i, chosen[i]);
    Array *places = case_output(test, "places", INT, LIST(n));
    Array *reserved = case_mistake(test, places,
                                   "Any uint can be a key or an entry, 0 and UINT_MAX too, so no "
                                   "value can stand for a spare one.");
    for (size_t i = 0; i < n; i++) {
        const double key = array_get(keys, i), place = first_place(table, key);
        array_expect(places, i, place, 0);
        array_expect(reserved, i, place, key == 0 || key == G_MAXUINT32 ? INFINITY : 0);
    }
    case_scalar(test, "n", UINT, (double)n);
    case_scalar(test, "entries", UINT, (double)entries);
    case_local(test, "tile", local * sizeof(uint32_t));
    case_launch(test, "look_up", "keys table places n entries tile", (Launch){{n}, {local}});
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small =
        SHAPES(SEARCH(3, 4, .local = 4), SEARCH(6, 7, .local = 4), SEARCH(3, 1, .local = 1),
               SEARCH(11, 23, .local = 5, .variant = HOLDS_EXTREMES), SEARCH(37, 67, .local = 32)),
    .large = SHAPES(SEARCH(10007, 601, .local = 256)),
    .wide = SEARCH(256, 64, .local = 64),
    .extra = {MARK(
        "the table still goes through local memory", 3,
        .shape = SEARCH(KEYS, ENTRIES, .local = GROUP), .metric = METRIC_GLOBAL_BYTES_READ,
        .full = TILED, .none = 4 * TILED,
        .advice = "Taking the barriers out is no repair. Let the group load each tile together, "
                  "and search the tile.")},
};
