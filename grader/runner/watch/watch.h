/* Watches what a student's host does besides OpenCL: with its heap, files, stack and signals. */
#pragma once

#include "checker/api/strict_driver.h"

void heap_begin(void);
/* Also follows a block that a library allocated, and will free itself. See clbook_must_free. */
void heap_expect_free(void *block, const char *complaint);
/* The library is about to free such a block. */
void heap_expect_nothing(void *block);
void heap_report_leaks(void);

void files_begin(void);
/* Of descriptors. A FILE is a block of memory, which heap.c follows. */
void files_report_leaks(void);

/* Fills the stack below the caller's frame, where the next function's variables will lie. */
void poison_stack(void);

/* Real garbage differs from run to run, and ours does not. This changes the bytes of the range that
 * still look as the compiler or malloc filled them. */
void stack_change_garbage(Range range);

/* Raises SIGINT, and reports a handler that prints through stdio. It suits strict_defer, since a
 * handler may do anything and so must not run under the lock. */
void signals_interrupt(void *unused);
