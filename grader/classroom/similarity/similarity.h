/* Finds submissions with much the same code. */
#pragma once

#include "grader/classroom/grading/records.h"
#include "grader/sandbox/sandbox.h"

/* similarity.csv: groups of students whose own code, less the skeleton's, is much the same, and who
 * has handed in the public solution. It also prints what it found, in short. */
bool similarity_report(const Class *class, const Records *records, Sandbox *sandbox,
                       GError **error);

/* Compares source texts with sim_c, which ignores names, comments and layout. The texts are known
 * by number, and lie in a folder of their own. */
typedef struct {
    Sandbox *sandbox;
    const char *folder;
    unsigned count;
} Texts;

typedef struct {
    int other;   /* the text that this one has most in common with, or -1 */
    int percent; /* of this one that is also in that one */
} Likeness;

bool sim_available(GError **error);

bool texts_save(const Texts *texts, unsigned number, const char *text, GError **error);

/* Takes out of the `chosen` texts all lines that match `given`. One that has little left is no
 * longer chosen: so short an answer is like any other by necessity. */
bool texts_subtract(const Texts *texts, bool *chosen, const char *given, GError **error);

/* Compares the `chosen` texts with one another. The caller frees the result. */
Likeness *texts_compare(const Texts *texts, const bool *chosen, GError **error);
