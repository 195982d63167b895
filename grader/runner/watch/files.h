/* Follows the files that a host opens, to find one that is never closed, and one that is made under
 * a name that does not hold the scenario's `own_files`. */
#pragma once

void files_begin(void);
/* Of descriptors. A FILE is a block of memory, which heap.h follows. */
void files_report_leaks(void);
