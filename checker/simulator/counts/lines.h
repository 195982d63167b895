/* The counts so far, by line. */
#pragma once

#include "checker/simulation.h"

#include <stdint.h>

typedef struct {
    LineTraffic traffic; /* whose names are interned */
    uint64_t sectors_cost, banks_cost;
} Line;

/* Holds until the next call. */
Line *line_at(int number);
