/* Tells a hand-out's students what it holds: its README, and `make help`. */
#pragma once

#include "grader/classroom/handout/contents.h"

/* The bundle must hold the lessons and mk/help.txt already. */
void handout_add_guide(Bundle *bundle, const Assignment *assignment);
