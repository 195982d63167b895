/* Runs an attempt on the calling thread, and on more threads once they are called. */
#pragma once

/* Returns when every thread has finished. */
void team_run(void);
void team_call_helpers(void);
