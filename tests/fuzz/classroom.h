/* What the targets in grader/classroom share. */
#pragma once

#include "grader/classroom/grading/records.h"
#include "grader/classroom/roster/gradebook.h"

/* An empty class, with an assignment of exercises 3.1 and 3.2 that penalises lateness. */
Class *classroom_new(void);
/* The same with three students. The first, jane_1234, has handed in exercise 3.1. */
Class *classroom_with_students(void);

const Records *classroom_records(void);

/* Makes every report about the class, and aborts if a student's text is more than text in one. */
void classroom_report(const Class *class);
