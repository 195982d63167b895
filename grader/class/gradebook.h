/* Canvas's gradebook and Moodle's grading worksheet: read as a class, written back with marks. */
#pragma once

#include "student.h"

typedef struct Gradebook Gradebook;

/* Joins its rows to the class. `column` names the assignment's column, and may be NULL. */
Gradebook *gradebook_read(Class *class, const char *path, const char *column, GError **error);
void gradebook_free(Gradebook *gradebook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gradebook, gradebook_free)

/* The file's own bytes with only the marks changed. `shares` gives each Student's share of full
 * marks as a double; the cell of a student who is not in it stays. The caller frees the text. */
GString *gradebook_filled(const Gradebook *gradebook, GHashTable *shares, double usual_maximum);
