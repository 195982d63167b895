/* Shows how fast a kernel that has passed is. It never changes a verdict. */
#pragma once

#include "grader/judge/attempt/attempt.h"

/* Adds a note, if the attempt passed and `shows_speed`. */
void speed_show(Attempt *attempt);
/* Starts the slow part of that in the background. */
void speed_warm(Attempt *attempt);
