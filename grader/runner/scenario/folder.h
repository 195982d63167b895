/* A working folder for one job, where its scenario has one. The judge carries the files from
 * one run to the next, so they outlive a killed runner, and any run can be repeated. */
#pragma once

void folder_enter(void);
/* Moves what the folder holds into the reply, and goes back. */
void folder_leave(void);
