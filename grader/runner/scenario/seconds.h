/* Scenarios and replies give times in seconds, and the fake clock counts nanoseconds. */
#pragma once

#include "checker/api/strict_driver.h"

#include <math.h>

static inline Nanoseconds to_nanoseconds(double seconds)
{
    return llround(seconds * NS_PER_SECOND);
}

static inline double to_seconds(Nanoseconds time)
{
    return (double)time / NS_PER_SECOND;
}
