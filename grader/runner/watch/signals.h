/* Watches how a host deals with signals. */
#pragma once

/* Raises SIGINT, and reports a handler that prints through stdio. It suits strict_defer, since a
 * handler may do anything and so must not run under the lock. */
void signals_interrupt(void *unused);
