/* An output folder belongs to one assignment. These refuse another, and say what to do. */
#pragma once

#include "ledger.h"
#include "options.h"

/* By its exercises and its title. */
bool folder_takes_assignment(const GradeOptions *options, const Ledger *ledger,
                             const Assignment *assignment, GError **error);

/* By the work that was handed in, before any roster is joined to it. */
bool folder_takes_download(const GradeOptions *options, const Class *class, GError **error);
