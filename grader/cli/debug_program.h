/* clbook debug -- PROGRAM. Both functions return an exit status. */
#pragma once

/* `item` is the work-item to stop in, or NULL. */
int debug_program(char **program, const char *item);
int fail_to_start_gdb(const char *why);
