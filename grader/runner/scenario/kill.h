/* Kills the runner with SIGKILL, at once or at the worst moment for a file that is being saved. The
 * judge first gets the reply so far, with the files just as the kill leaves them. A full disk
 * is here too, since it cuts a write short in the same way. */
#pragma once

#include "grader/suite/scenario.h"

void kill_arm(FaultKind kind);
void kill_disarm(void);
