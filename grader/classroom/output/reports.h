/* Writes what an instructor gets: each student's folder, and the files about the whole class. */
#pragma once

#include "grader/classroom/grading/marks.h"

/* result.json, feedback.html and the files that were graded, with nothing that the student may not
 * see. Threads may call it at once. */
bool report_student(const Class *class, const Student *student, const Records *records,
                    GError **error);

/* How many students have each status. */
typedef unsigned Headcount[MARKS_ERROR + 1];

/* Adds to `shares` each Student who has a mark, with that share of full marks as a double. */
bool report_class(const Class *class, const Records *records, Headcount headcount,
                  GHashTable *shares, GError **error);

/* gradescope.json and autolab.txt, for a class of one. */
bool report_hosted(const Class *class, const Records *records, GError **error);
