/* Says which two accesses race, and what would order them. */
#pragma once

#include "checker/simulator/run/ordering.h"

typedef struct {
    Access access;
    Moment moment;
    uint32_t barriers; /* passed before it, with or without a fence */
    int line;
    unsigned turn; /* how often its work-item has been at the site since it last waited */
} Visit;

void report_race(const Visit *earlier, const Visit *now);

/* The advice depends on which lines the group came to first, since it last came together. */
void arrivals_note(unsigned site);
unsigned arrivals_turn(unsigned site);
void arrivals_forget(void);
