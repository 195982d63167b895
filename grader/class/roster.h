/* Joins lists of people, a roster or a gradebook, to the submissions. */
#pragma once

#include "sheet.h"
#include "student.h"

/* "1234", "Participant 1234", or "1234.0" after a spreadsheet has been at it. */
#define LMS_NUMBER "^\\D*(\\d+)(?:[.,]0+)?$"

/* Finds each row's student, and adds those who handed in nothing. `lms` says whose numbers are in
 * `id_column`. Returns the students in the order of `rows`; the caller unrefs the array. */
GPtrArray *roster_join(Class *class, const Sheet *sheet, const GPtrArray *rows, Lms lms,
                       int id_column);

bool roster_read(Class *class, const char *path, GError **error);

/* Reads a time in a cell into `time`, unless the cell is empty. */
bool read_time_cell(const Sheet *sheet, const Row *row, const char *heading, GTimeZone *zone,
                    GDateTime **time, GError **error);
