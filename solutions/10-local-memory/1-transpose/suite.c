#include "../transposition.h"

const ExerciseSuite suite = {
    TRANSPOSITION_CASES,
    .extra = {COALESCING_MARK("both reads and writes are coalesced", 6)},
};
