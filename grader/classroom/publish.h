/* The end of a run of `clbook grade`: it writes the files about the class, and says what is new. */
#pragma once

#include "grader/classroom/grading/ledger.h"
#include "grader/classroom/options.h"
#include "grader/classroom/output/reports.h"
#include "grader/classroom/roster/gradebook.h"
#include "grader/sandbox/sandbox.h"

typedef struct {
    GradeOptions options;
    Assignment *assignment;
    Sandbox *sandbox; /* also owns the scratch folders, which then go even after kill -9 */
    Ledger *ledger;
    Class *class;
    GPtrArray *afresh; /* the students to grade from nothing */
    Gradebook *gradebook;
    Records *records;
    Headcount headcount;
} GradeRun;

bool publish(GradeRun *run, GError **error);
