/* Whether the host leaves its memory alone while a copy from it or to it is pending. */
#pragma once

#include "checker/api/commands/command.h"

/* For a command that is being enqueued, and does not block. */
void copy_watch(Command *command);
/* Checks one that is about to run. Returns false if its memory is gone. */
bool copy_check(const Command *command);
/* Reports a pending one whose memory is being freed, and returns it; or NULL. */
Command *copies_check_free(Range freed);
/* Reports the worst of those that are pending when the run ends. */
void copies_check_finished(void);
