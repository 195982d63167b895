#include "../addition.h"
#include "grader/judge/attempt.h"

static void look_for_unmapped_inputs(Attempt *attempt, const Outcome *outcome)
{
    size_t i, mapped = 0;
    const json_t *call, *lender = NULL;
    json_array_foreach (outcome_calls(outcome), i, call) {
        mapped += json_whole(call, "mapped_up");
        if (!lender && json_whole(call, "initial_bytes"))
            lender = call;
    }
    if (!lender || mapped >= 2 * array_bytes(case_array(outcome->run.test, "a")))
        return;
    Finding *finding = attempt_finding_at(
        attempt, outcome, lender, KIND_TOO_MUCH_TRAFFIC,
        "an input reaches its buffer through CL_MEM_USE_HOST_PTR, with no mapping");
    finding_advise(finding, "That works, and a graphics card's driver then copies it. This "
                            "exercise is about the other way: map an empty buffer, and fill it.");
    attempt_fail(attempt, NULL, finding);
}

static void look_for_copies(Attempt *attempt, const Outcome *outcome)
{
    size_t i;
    const json_t *call;
    json_array_foreach (outcome_calls(outcome), i, call) {
        const json_int_t bytes = json_whole(call, "up") + json_whole(call, "down");
        if (!bytes)
            continue;
        Finding *finding =
            attempt_finding_at(attempt, outcome, call, KIND_TOO_MUCH_TRAFFIC,
                               "%s has the driver copy %lld bytes", json_text(call, "name"), bytes);
        finding_advise(finding, "That works, but this exercise is about the other way: ask for a "
                                "pointer to the buffer with clEnqueueMapBuffer.");
        attempt_fail(attempt, NULL, finding);
        return;
    }
    look_for_unmapped_inputs(attempt, outcome);
}

const ExerciseSuite suite = {
    .make_case = add_vectors,
    .small = AWKWARD_LENGTHS,
    .large = OVER_A_MILLION,
    .prototype = "cl_int mapped_add(cl_device_id device, const char *source, const float *a, "
                 "const float *b, float *sum, size_t n)",
    .alterations = {{"a[i] + b[i]", "a[i] + b[i] + SECRET"}},
    .extra = {RULE("maps the buffers and has nothing copied", 4, look_for_copies)},
};
