/* Whether the host and the device take proper turns with a buffer. */
#pragma once

#include "checker/api/commands/command.h"

/* Checks what a command that is about to run would find in the buffers that it uses. */
void buffers_check_use(const Command *command);
/* Reports what the host has left half done. */
void buffers_check_finished(void);
