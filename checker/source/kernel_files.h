/* Finds the files that a kernel's source may have been read from. */
#pragma once

#include <glib.h>

/* The paths of those in and below a folder. They last as long as the process. */
const GPtrArray *kernel_files_in(const char *folder);

/* Returns the source with #line before each part that is the text of a file below the current
 * folder. The rest is said to be in `copy`. */
char *kernel_files_name(const char *source, const char *copy);
