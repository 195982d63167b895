/* One criterion of an exercise, apart from the rest of its verdict. */
#pragma once

#include "grader/judge/attempt/attempt.h"

enum { COMMON_CRITERIA = 4, CRITERION_COUNT = COMMON_CRITERIA + MOST_EXTRA_CRITERIA };

/* An input of the target "replies", but for the replies themselves. */
typedef struct {
    char *exercise;
    size_t criterion;
    unsigned noise, wrong_every;
} ReplySample;

extern const Schema reply_sample_schema;

/* Does nothing if the exercise has no criterion of this number. */
void criterion_judge(Attempt *attempt, size_t number);

/* The linker sends the judge's calls of executable_run here. */
Outcome *__wrap_executable_run(Executable *executable, Run run, double seconds);
