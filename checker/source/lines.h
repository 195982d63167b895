/* From a stack, or a line of a kernel's source, to the files that the user wrote. What has been
 * read is kept as long as the process. Paths are shown from the current folder where they can be.
 */
#pragma once

#include "checker/source/stack.h"
#include "common/finding.h"

/* Points `remark` at the innermost line of the user's own, past system libraries and wrappers, and
 * `caller`, unless it is NULL, at the next. With no debug information there is no line, and the
 * file is the program with the function's name. */
void lines_locate(Stack stack, Remark *remark, Remark *caller);

/* Points a remark at a line of a file, with its text if that can be read. */
void lines_point(Remark *remark, const char *path, int line);
/* The text of a file, or NULL. */
const char *lines_text(const char *path);

/* What stands for the file of a kernel whose source is in none. */
#define KERNEL_TEXT "<kernel source>"

/* Points a remark at a line of `source`, in the file that it came from. That is looked for in and
 * below `folders`. */
void origin_locate(const char *source, int line, const GPtrArray *folders, Remark *remark);
/* The text of a line of a file that `#line 1` names in the source, or NULL. The caller frees it. */
char *origin_renamed_line(const char *source, const char *path, int line);
