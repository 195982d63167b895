/* What tells a student which lab a hand-out is, and what can be done in it. */
#pragma once

#include "grader/classroom/handout/bundle.h"

/* Adds the README, and fits the bundle's Makefile and `make help` to the assignment. */
bool handout_add_guide(Bundle *bundle, const Assignment *assignment, GError **error);
