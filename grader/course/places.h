/* Where the course and the student's work are kept. */
#pragma once

#include "common/schema.h"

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

/* Small files that the workspace keeps in .clbook/. NULL if there is none; the caller frees it. */
char *state_read(const char *name);
/* The file appears whole or not at all. */
bool state_write(const char *name, const char *contents, GError **error);

/* The same for a struct. Loading fills it as schema_decode does, even from no file. */
bool state_load(const char *name, const Schema *schema, void *value);
bool state_save(const char *name, const Schema *schema, const void *value, GError **error);

/* The workspace's own seed, chosen on first use, so that a failure stays the same while the student
 * works on it. */
guint32 state_seed(void);
