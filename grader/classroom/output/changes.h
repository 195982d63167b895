/* What a regrade has changed, found by comparing grades.csv before and after. */
#pragma once

#include "grader/classroom/grading/records.h"
#include "grader/classroom/support/sheet.h"

/* grades.csv as it is now, or NULL if there is none that can be read. */
Sheet *grades_read(const Records *records);

/* A line for each student whose marks differ, who is new, or who has gone. The caller frees it. */
GString *grades_compare(const Sheet *before, const Sheet *after, const Assignment *assignment);
