/* A file about the whole class. It is written piece by piece, so that memory does not grow with the
 * class, and takes its name only when it is whole. */
#pragma once

#include "grader/classroom/grading/records.h"

#include <stdio.h>

typedef struct {
    const Records *records;
    const char *name;
    char *draft;
    FILE *file;
    GString *piece; /* what is to be written next */
} Output;

Output output_open(const Records *records, const char *name, const char *start);
void output_flush(Output *output);

/* Without `keep` it drops the file, and leaves `error` alone. The sheet that it replaces goes into
 * the history or, if someone has edited it since the last run, is set aside. */
bool output_close(Output *output, bool keep, GError **error);

/* All three in one. Takes `text`. */
bool output_save(const Records *records, const char *name, GString *text, GError **error);
