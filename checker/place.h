/* Where something happened in the code that is being checked. */
#pragma once

enum { PLACE_FRAMES = 6 };

/* In a kernel, a line. In a host that is one library, offsets into it, innermost first, and then
 * zeros. In a whole program, the number of a stack; see checker/source/stack.h. */
typedef struct {
    int line;
    const char *file; /* that #include or #line names, or NULL; it lasts as long as the process */
    unsigned frames[PLACE_FRAMES];
    unsigned stack;
} Place;

#define NO_PLACE ((Place){0})
