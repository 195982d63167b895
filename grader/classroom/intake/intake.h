/* From a download to each student's answer to each exercise. */
#pragma once

#include "grader/classroom/model/student.h"

/* Reads a class's submissions, in whatever shape they came, into the class. */

/* `path` is a bulk download or a folder with one entry for each student; or, if `only_student` is
 * not NULL, that one student's work. A fault in one submission is recorded with its student. */
bool intake_read(Class *class, const char *path, const char *only_student, GError **error);

/* Decides which of a student's files answer an exercise. It never guesses between two. */
typedef enum {
    ANSWER_FOUND,
    ANSWER_MISSING,
    ANSWER_AMBIGUOUS, /* the instructor must pick */
    ANSWER_REFUSED,   /* a file is missing, and something that may hold it was not read */
} AnswerState;

typedef struct {
    AnswerState state;
    GPtrArray *files; /* for each of the task's files, its Candidate, or NULL for the skeleton */
    GString *reason;  /* what is missing or in doubt; may be empty */
    /* A file that was not graded, and might earn what these do not; or NULL. */
    const Candidate *alternative;
} Answer;

Answer answer_choose(const HandIn *hand_in, const Task *task);
void answer_clear(Answer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)

/* The bytes that are graded as one of the task's files, or NULL. The caller frees them. */
char *answer_bytes(const Answer *answer, const Task *task, unsigned file, const Class *class,
                   size_t *size, GError **error);
