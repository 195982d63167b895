/* Profiles a student's answer to an exercise. */
#pragma once

#include "checker/profile/profile.h"
#include "grader/judge/grader.h"

/* Returns NULL, having shown why, if the code does not run. The caller frees the profile. */
Profile *profile_exercise(Grader *grader, const Exercise *exercise);
