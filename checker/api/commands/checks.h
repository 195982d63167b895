/* The checks that commands go through as they are enqueued and run, and at the end. */
#pragma once

#include "checker/api/commands/command.h"

/* Compares a command that is being enqueued with those that are pending. */
void hazards_check(Command *command);

/* Checks what a command that is about to run would find in the buffers that it uses. */
void buffers_check_use(const Command *command);
/* Reports what the host has left half done. */
void buffers_check_finished(void);

/* For a command that is being enqueued, and does not block. */
void copy_watch(Command *command);
/* Checks one that is about to run. Returns false if its memory is gone. */
bool copy_check(const Command *command);
/* Reports a pending one whose memory is being freed, and returns it; or NULL. */
Command *copies_check_free(Range freed);
/* Reports the worst of those that are pending when the run ends. */
void copies_check_finished(void);
