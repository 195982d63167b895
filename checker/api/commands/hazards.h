/* Finds two commands that use one buffer with nothing to order them. */
#pragma once

#include "checker/api/commands/command.h"

/* Compares a command that is being enqueued with those that are pending. */
void hazards_check(Command *command);
