/* Results as a student reads them, on standard output. */
#pragma once

#include "common/device/device.h"
#include "grader/course/course.h"
#include "grader/report/result.h"

typedef enum { PLAIN, BOLD, DIM, GREEN, RED, YELLOW } Style;

/* Only on a terminal, and never with NO_COLOR. */
bool terminal_uses_colour(void);
/* Does nothing unless it is a terminal. */
void terminal_clear(void);

/* Prints text that is made safe first. */
void terminal_print(Style style, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The same for prose, which it fills to the width and ends with a new line. */
void terminal_prose(int indent, const char *text);

void terminal_device(const Device *device);

/* `options` follow the exercise in the command that repeats the check, as in "SEED=7". With
 * `brief`, an exercise that has nothing new to say takes one line. */
void terminal_result(const Result *result, const Exercise *exercise, const char *options,
                     bool brief);

/* Only the findings, warnings, notes, and so many lines of what the code printed. */
void terminal_findings(const Result *result, unsigned printed_lines);

/* An exercise's one line: `word` is its standing, or NULL for the usual word for the status. */
void terminal_heading(const Exercise *exercise, Status status, const char *word, int points);

/* Where to go on; NULL if nothing is left. */
void terminal_next(const Exercise *exercise);

/* The points of several results. */
void terminal_total(const GPtrArray *results);
