/* The rules of the flock in double precision, and what the suites of this chapter share. */
#pragma once

#include "grader/suite.h"

enum { BOID_FLOATS = 4 };

/* A shape's variant, which puts the first two boids at one place. A suite's own come after it. */
enum { TWINS = 1 };

/* An input of n boids, a row for each, within `reach` of the origin in x and y. Set the
 * case's advice before this, since TWINS has its own. */
Array *flock_input(Case *test, const char *name, size_t n, double reach);

/* Expects the flock after `steps` steps in `end`, and each step's positions in `film` unless that
 * is NULL. */
void flock_expect(const Case *test, const Array *start, size_t steps, Array *end, Array *film);

/* An SVG file that plays the outcome's "film". */
char *flock_animate(const Outcome *outcome, GString *file);
