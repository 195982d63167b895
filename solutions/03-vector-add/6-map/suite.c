#include "../addition.h"

static void look_for_copies(Attempt *attempt, const Outcome *outcome)
{
    size_t mapped = 0;
    const HostCall *lender = NULL;
    LIST_EACH (call, outcome_calls(outcome)) {
        if (call->up || call->down) {
            rule_fail(attempt, outcome, call->at, KIND_TOO_MUCH_TRAFFIC,
                      "%s has the driver copy %zu bytes\nThat works, but this exercise is about "
                      "the other way: ask for a pointer to the buffer with clEnqueueMapBuffer.",
                      call->name, call->up + call->down);
            return;
        }
        mapped += call->mapped_up;
        if (!lender && call->initial_bytes)
            lender = call;
    }
    if (lender && mapped < 2 * array_bytes(case_array(outcome_case(outcome), "a")))
        rule_fail(attempt, outcome, lender->at, KIND_TOO_MUCH_TRAFFIC,
                  "an input reaches its buffer through CL_MEM_USE_HOST_PTR, with no mapping\nThat "
                  "works, and a graphics card's driver then copies it. This exercise is about the "
                  "other way: map an empty buffer, and fill it.");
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
