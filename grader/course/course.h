/* The course's exercises, as their manifests in solutions/ describe them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { HINT_COUNT = 3 };

typedef struct {
    unsigned chapter, number;
    char *id;             /* "3.1" */
    char *chapter_folder; /* "03-vector-add" */
    char *path;           /* "03-vector-add/1-add", under exercises/, solutions/ and the suites */
    char *title;
    int points;
    GKeyFile *manifest;
    char *read; /* the heading in the lesson that teaches it */
    char *hints[HINT_COUNT];
    char *why;      /* shown on passing */
    bool is_repair; /* the skeleton is a whole program with a fault in it, so it can be run */
    char *symptom; /* of a fault that the student must find: reports keep its place back; or NULL */
    char *problem; /* what is wrong with its manifest, whose gaps are then left empty; or NULL */
} Exercise;

#define COURSE_ERROR g_quark_from_static_string("course")

/* All of them, in order, sound or not. The list lasts as long as the program. */
const GPtrArray *course_exercises(GError **error);

/* The exercises that a student names: "3", "03", "3.1", "vector-add", "3.chain", "3,4" or "all".
 * The caller frees the list but not the exercises. The error lists the right names. */
GPtrArray *course_find(const char *names, GError **error);

/* The same, for a caller that needs every title and all the points: each must be sound. */
GPtrArray *course_select(const char *names, GError **error);

/* Whether its manifest is complete. If not, the error says what to mend. */
bool exercise_is_sound(const Exercise *exercise, GError **error);

/* The heading to read about a finding: the manifest's read-KIND, else its read-host for a finding
 * in host.c, else `read`. The caller frees it. */
char *exercise_reading(const Exercise *exercise, const char *kind, const char *file);

/* A file in the exercise's folder, such as "driver.c". The caller frees it. */
char *exercise_file(const Exercise *exercise, const char *name);
