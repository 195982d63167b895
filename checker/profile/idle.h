/* When a device had nothing to do, and what the host was doing then. Where spans have been joined,
 * each counts as evenly busy, so overlaps between tracks are estimates. */
#pragma once

#include "checker/profile/profile.h"

/* In nanoseconds. */
typedef struct {
    double busy;
    double first, last;            /* the start of its first command, and the end of its last */
    double in_tally[MOST_TALLIES]; /* idle, with the host in that call or work */
    double in_own_code;            /* idle, with the host in none */
} IdleTime;

/* For the device of that name, or with NULL for all as one. The caller frees the result. */
IdleTime *idle_time_of(const Profile *profile, const char *device);
