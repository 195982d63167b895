/* Gets verdicts from `clbook check`, and tells a student's failure from the machine's. */
#pragma once

#include "grader/classroom/grading/checking.h"
#include "grader/classroom/grading/records.h"

typedef struct {
    const Class *class;
    const Records *records;
    CheckSetup setup;
    bool allow_no_simulator;
    bool one_at_a_time; /* save each exercise's verdict before starting the next */

    /* Found by autograder_prepare. */
    GHashTable *faults; /* for each Task whose reference solution fails here, why */
} Autograder;

/* A key for the verdicts that the student still needs, or NULL for none. The caller frees it. */
char *autograder_work_left(const Autograder *grader, const Student *student);

/* Runs the reference solutions, as a student's would be. Fails if nothing can be graded. */
bool autograder_prepare(Autograder *grader, GError **error);
void autograder_clear(Autograder *grader);

/* Saves a verdict for each answer that needs one. Several threads may call it at once. */
bool autograder_grade(const Autograder *grader, const Student *student, GError **error);
