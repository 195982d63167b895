#include "../transposition.h"

/* A bare tile loses 31 turns for each of its 32 columns, and the marked shape has two. */
enum { BARE_CONFLICTS = 2 * 32 * 31 };

const ExerciseSuite suite = {
    TRANSPOSITION_CASES,
    .extra = {COALESCING_MARK("reads and writes are still coalesced", 6),
              MARK("has no bank conflicts", 6, .shape = MARKED_SHAPE,
                   .metric = METRIC_BANK_CONFLICTS, .full = 0, .none = 0.25 * BARE_CONFLICTS,
                   .advice = "A float's bank is its position in the tile, counted in floats, "
                             "modulo 32. Work that out for neighbouring work-items on this line. "
                             "They must all differ, both along a row and down a column.")},
};
