/* Reads what compilers and linkers print, and points it at the student's file and line. */
#pragma once

#include "common/finding.h"
#include "grader/course/submission.h"

/* Adds the first few errors and warnings of `log` to the lists. Either list may be NULL. The
 * compiler saw `preamble_lines` of the grader's before the file's first line. */
void diagnostics_read(const char *log, int preamble_lines, const SourceFile *file, Findings *errors,
                      Findings *warnings);

/* Points a remark at a line of a file; line 0 is the file as a whole. */
void remark_locate(Remark *remark, const SourceFile *file, int line);

/* What the log says is wrong with the disk, or NULL. Words that the code itself has do not count.
 */
const char *diagnostics_disk_trouble(const char *log, const SourceFile *file);
