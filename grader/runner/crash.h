/* Turns the ways that a job can end badly into a last reply, with the student's line in it. The
 * judge does not depend on this: it notices by itself when a runner dies or takes too long. */
#pragma once

void crash_arm(double seconds);
void crash_disarm(void);
