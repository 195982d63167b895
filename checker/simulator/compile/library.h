/* Makes a shared library of a program's instrumented IR, and loads it. */
#pragma once

#include "checker/simulator/compile/tools.h"

typedef struct {
    GString *ir;
    GString *arithmetic; /* C that draws on PoCL's library; may be empty */
} LibrarySource;

/* `level` is an option such as "-O2". Returns a handle for dlsym and dlclose, or NULL after saying
 * why in the folder's log. Only a debugger needs the folder afterwards. */
void *library_load(const LibrarySource *source, const char *level, Folder *folder);
