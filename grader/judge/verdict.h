/* Runs an exercise's criteria and turns the results into points and a status. */
#pragma once

#include "grader/judge/attempt/attempt.h"

void verdict_reach(Attempt *attempt);
