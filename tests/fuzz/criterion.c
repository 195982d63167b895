#include "tests/fuzz/criterion.h"

#include "grader/judge/criteria/criteria.h"

static const Criterion common[COMMON_CRITERIA] = {
    {.part = PART_KERNEL, .judge = judge_kernel_builds},
    {.part = PART_KERNEL, .judge = judge_kernel_answers},
    {.part = PART_HOST, .judge = judge_host_answers},
    {.part = PART_HOST, .judge = judge_host_failures},
};

/* A suite's own criteria for a host count on its having got the largest small case right. */
static bool passes_the_gate(Attempt *attempt)
{
    const Shapes *small = &attempt->suite->small;
    Case *test = attempt_new_case(attempt, small->shapes[small->count - 1], true);
    return trial_passes(attempt, attempt_keep(attempt, test, trial_run(attempt, test)), NULL);
}

void criterion_judge(Attempt *attempt, size_t number)
{
    if (number >= CRITERION_COUNT)
        return;
    const bool is_common = number < COMMON_CRITERIA;
    const Criterion *criterion =
        is_common ? &common[number] : &attempt->suite->extra[number - COMMON_CRITERIA];
    if (criterion->judge &&
        attempt->student.solution->files[criterion->part].state == FILE_WRITTEN &&
        (is_common || criterion->part == PART_KERNEL || passes_the_gate(attempt)))
        criterion->judge(attempt, criterion);
}
