/* Leaves out the cases that need an optional part of floating point. */
#include "grader/judge/attempt.h"

static const char *missing_for(const Case *test, const Device *device)
{
    if (test->needs_double && !device_has_extension(device, "cl_khr_fp64"))
        return "double";
    return test->needs_denormals && device->flushes_denormals ? "denormal floats" : NULL;
}

bool attempt_skips(Attempt *attempt, const Case *test, RunnerKind runner)
{
    /* The simulator has both. */
    if (runner < RUNNER_DEVICE && simulator_is_installed())
        return false;
    const char *missing = missing_for(test, attempt->student.runners->device);
    if (missing)
        result_note(
            attempt->result,
            "The device lacks %s, so the case with %s was skipped there, at no cost to you.",
            missing, test->label);
    return missing != NULL;
}
