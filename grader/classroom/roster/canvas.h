/* Canvas's gradebook has a column for each assignment. This finds the right one, or refuses. */
#pragma once

#include "grader/classroom/roster/gradebook.h"

bool canvas_find_columns(Gradebook *book, const Assignment *assignment, ColumnHints hints,
                         GError **error);
