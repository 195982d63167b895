/* Decides which of a student's files answer an exercise. It never guesses between two. */
#pragma once

#include "student.h"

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
} Answer;

Answer answer_choose(const Student *student, const Task *task);
void answer_clear(Answer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)

/* Writes an answer's files into `exercises`, a folder shaped like the course's. */
bool answer_save(const Answer *answer, const Task *task, const Class *class, const char *exercises,
                 GError **error);
