/* Kills the runner with SIGKILL, at once or at the worst moment for a file that is being saved. The
 * judge first gets the reply so far, with the files just as the kill leaves them. A full disk
 * is here too, since it cuts a write short in the same way. */
#pragma once

#include "grader/protocol/fault.h"

void killing_arm(InjectedFault kind);
void killing_disarm(void);
