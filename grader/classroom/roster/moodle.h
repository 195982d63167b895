/* Moodle's grading worksheet. Its headings are in the instructor's language, so where they are not
 * English, columns are told by their order and by what they hold. */
#pragma once

#include "grader/classroom/roster/gradebook.h"

/* `column` is the instructor's name for the column of marks, or NULL. */
bool moodle_find_columns(Gradebook *book, const Class *class, const char *column, GError **error);

/* Gives each row's student the time of submission, and Moodle's own lateness and extension. */
void moodle_read_times(const Gradebook *book, Class *class);
