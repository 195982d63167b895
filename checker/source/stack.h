/* Where a whole program is: its call stack, through every library and into Python. A program that
 * links stack.c, in place of frames.c, gets a stack's number in each Place. */
#pragma once

#include "checker/source/frames.h"

/* Machine code has an address in a library or program, and a script has a line. */
typedef struct {
    char *file;
    size_t address;
    int line;
} Frame;

/* Innermost first. */
typedef LIST_OF(Frame) Stack;

/* It lasts as long as the process, and is empty for NO_PLACE. */
Stack stack_of(Place place);
/* Whether it is cut off, and repeats itself there. */
bool stack_is_recursing(Place place);

/* Adds this thread's Python frames, if it has any. Their names last as long as the process. */
void python_add_frames(Stack *stack);
