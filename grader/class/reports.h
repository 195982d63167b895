/* Writes what an instructor gets: each student's folder, and the files about the whole class. */
#pragma once

#include "gradebook.h"
#include "records.h"

/* result.json, feedback.html and the files that were graded. Threads may call it at once. */
bool report_student(const Class *class, const Student *student, const Records *records,
                    GError **error);

typedef struct {
    unsigned marked, missing, held, errors;
} Headcount;

/* Reads the students' results one by one. `gradebook` may be NULL. */
bool report_class(const Class *class, const Records *records, const Gradebook *gradebook,
                  Headcount *headcount, GError **error);

/* gradescope.json and autolab.txt, for a class of one. */
bool report_hosted(const Class *class, const Records *records, GError **error);
