/* In the simulator a host only ever launches the course's kernel, which is right. So what goes
 * wrong in a launch is laid at the host's door. */
#pragma once

#include "checker/api/strict_driver.h"

/* A device lets a kernel read a CL_MEM_WRITE_ONLY buffer unseen, so the judge asks the simulator
 * whether it does. */
void blame_note_write_only(const Command *launch);
/* Before any command runs. */
void blame_for_changed_input(const Command *command);
/* After a launch has run. */
void blame_for_kernel_faults(const Command *launch);
