/* What a debugger puts in a program's environment for the simulator. */
#pragma once

/* A folder for the files that the debugger reads, which outlive a process that it kills. While this
 * is set, every kernel is built as with -g. */
#define DEBUG_FOLDER_VARIABLE "CLBOOK_DEBUG"
/* The work-item to stop in: its three global ids, and the first launch to look in, from 1. */
#define DEBUG_ITEM_VARIABLE "CLBOOK_DEBUG_ITEM"
