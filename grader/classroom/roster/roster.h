/* Joins lists of people, a roster or a gradebook, to the submissions. */
#pragma once

#include "grader/classroom/model/student.h"
#include "grader/classroom/support/sheet.h"

/* "1234", "Participant 1234", or "1234.0" after a spreadsheet has been at it. */
#define LMS_NUMBER "^(\\D*)(\\d+)(?:[.,]0+)?$"

/* The columns are -1 where there is none, or where the usual headings are to be looked for. */
typedef struct {
    const Sheet *sheet;
    GPtrArray *rows;
    Lms lms; /* whose numbers are in the column `number` */
    int number, name, team;
} ClassList;

/* Finds each row's student, adds those who handed in nothing, and gives teams their work. Returns
 * the students in the order of the rows; the caller unrefs the array. */
GPtrArray *roster_join(Class *class, const ClassList *list);

bool roster_read(Class *class, const char *path, GError **error);

/* Call it once all the lists of people have been joined to the class. */
void hold_doubtful_absentees(Class *class);
