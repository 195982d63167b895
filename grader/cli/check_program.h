/* clbook check -- PROGRAM. */
#pragma once

/* `argv` holds what comes before the --. Returns the exit status. */
int check_program(int argc, char **argv, char **command);
