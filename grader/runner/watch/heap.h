/* Follows the student's own malloc and free, to find host memory that is never freed. */
#pragma once

void heap_begin(void);
/* Also follows a block that a library allocated, and will free itself. See clbook_must_free. */
void heap_expect_free(void *block, const char *complaint);
/* The library is about to free such a block. */
void heap_expect_nothing(void *block);
void heap_report_leaks(void);
