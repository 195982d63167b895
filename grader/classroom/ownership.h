/* An output folder belongs to one assignment. These refuse another, and say what to do. */
#pragma once

#include "grader/classroom/grading/ledger.h"
#include "grader/classroom/options.h"

/* By its exercises, its title and the download's name. */
bool folder_takes_assignment(const GradeOptions *options, const Ledger *ledger,
                             const Assignment *assignment, GError **error);

/* By the heading of the gradebook's column. */
bool folder_takes_column(const GradeOptions *options, const Ledger *ledger, const char *column,
                         GError **error);

/* By the work that was handed in, before any roster is joined to it. */
bool folder_takes_download(const GradeOptions *options, const Class *class, GError **error);
