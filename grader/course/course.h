/* The course, which is the pack that clbook comes with, and the names for its exercises. */
#pragma once

#include "grader/course/pack.h"

/* Loaded once. It lasts as long as the program. */
const Pack *course_pack(GError **error);
const GPtrArray *course_exercises(GError **error);

/* The exercises that a student names: "3", "03", "3.1", "vector-add", "3.chain", "3,4" or "all".
 * The caller frees the list but not the exercises. The error lists the right names. */
GPtrArray *course_find(const char *names, GError **error);

/* The same, for a caller that needs every title and all the points: each must be sound. */
GPtrArray *course_select(const char *names, GError **error);
