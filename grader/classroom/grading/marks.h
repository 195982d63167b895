/* Turns verdicts, weights, lateness and overrides into a student's result. docs/grading.md gives
 * its format; every report is made from it. */
#pragma once

#include "grader/classroom/grading/records.h"

json_t *marks_for(const Student *student, const Assignment *assignment, const Records *records);

/* Takes out all that is for the instructor alone. */
void marks_make_public(json_t *result);

/* What there is to say about the files that were handed in. The caller frees the list. */
GPtrArray *notes_on_files(const HandIn *hand_in);

/* A number of a result as text, or "" if it is withheld. The caller frees it. */
char *mark_text(const json_t *object, const char *key);

/* What there is to say about one finding, or a whole exercise. The caller frees it. */
char *finding_text(const json_t *finding);
char *exercise_text(const json_t *exercise);
