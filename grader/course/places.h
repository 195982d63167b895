/* Where the course and the student's work are kept. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Marks a workspace that `clbook init` made, and lists what it put there. */
#define WORKSPACE_RECORD ".clbook/delivered.json"

typedef struct {
    char *home;      /* the course: solutions/, chapters/ */
    char *build;     /* what make built: bin/, libexec/, suites/ */
    char *libexec;   /* helper programs that clbook starts */
    char *toolchain; /* the compiler and libraries of a set-up without root, or NULL */
    char *workspace; /* holds the student's exercises/ */
    char *state;     /* the workspace's .clbook/: seed, caches, progress; made on first write */
    bool is_outside; /* an installed course, run in no workspace; a cache folder stands in */
} Places;

/* Found once, from where this program lies. The result lives as long as the program. */
const Places *places(void);
