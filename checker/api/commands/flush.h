/* A driver may hold commands back until their queue is flushed, so a host that waits for one that
 * is not may wait for ever. */
#pragma once

#include "checker/api/commands/command.h"

/* What clFlush does, and so does a blocking call or the release of the queue. */
void queue_flush(Queue *queue);
/* Hands the device all the queues that the command depends on. A wait does that in the end, even
 * if the host did not flush them. */
void submit_for(Command *command);
/* Whether the command, and all that it still waits for, has been flushed. */
bool flush_is_done_for(Command *command);

/* Reports a command that `waiter` depends on, and that was never flushed. */
void flush_require(const Call *waiter, Command *command);
