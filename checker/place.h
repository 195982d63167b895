/* Where something happened in the code that is being checked. */
#pragma once

enum { PLACE_FRAMES = 6 };

/* In a kernel, a line. In host code, offsets into its library, innermost first, and then zeros. */
typedef struct {
    int line;
    unsigned frames[PLACE_FRAMES];
} Place;

#define NO_PLACE ((Place){0})
