/* Reads CSV files as spreadsheets save them, and writes cells that they will not run. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *text;        /* without quotes or the spaces around it */
    size_t start, end; /* where it lies in the file's bytes */
} Cell;

typedef struct {
    unsigned line;
    GArray *cells;
} Row;

typedef struct {
    char *path;
    char *bytes;
    char separator;
    Row *header;
    GHashTable *columns; /* for sheet_column */
    GPtrArray *rows;     /* those after the header that hold anything */
} Sheet;

/* The header is the row with the most of the `headings`, a list that ends with NULL. */
Sheet *sheet_read(const char *path, const char *const *headings, GError **error);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

/* The first column with this heading, whatever its case, spaces and punctuation, or -1. */
int sheet_column(const Sheet *sheet, const char *heading);

/* "" if the row has no such column. */
const char *row_text(const Row *row, int column);
const char *sheet_text(const Sheet *sheet, const Row *row, const char *heading);

/* Appends a comma, unless `csv` is at the start of a line, and then the text as one cell. */
void csv_append(GString *csv, const char *text);
