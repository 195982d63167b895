/* Commands that are programs of their own, so that the exercises need none of their libraries. */
#pragma once

#include <stdbool.h>

/* Becomes the helper program of that name, with argv[0] as its command. Returns if there is none.
 */
void hand_over(const char *helper, int argc, char **argv);

/* In a checkout that has not built what checks a whole program, has make set it up and build it.
 * Returns whether it is there, after saying why not. */
bool prepare_program_checker(void);

#define PROGRAM_CHECKER "clbook-program"
