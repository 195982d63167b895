/* Builds gdb's command line. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define DEBUGGER_ADVICE                                                                         \
    "This is gdb, and it stops at each fault in a kernel. Try: print NAME, info locals, next, " \
    "break LINE, continue, workitem 5, fault, quit."

void debugger_add_step(GStrvBuilder *command, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Whether this is a global id, such as "5" or "2,1". */
bool debugger_is_work_item(const char *text);

/* Runs the program up to the start of `item`, or if that is NULL to a kernel's first fault. With no
 * fault, `always_stops` runs it again up to the first work-item. The simulator leaves files in
 * `folder`. */
void debugger_add_kernel_steps(GStrvBuilder *command, const char *folder, const char *item,
                               bool always_stops);
