/* Makes a shared library of a program's instrumented IR, and loads it. */
#pragma once

#include <glib.h>

typedef struct {
    GString *ir;
    GString *arithmetic; /* C that draws on PoCL's library; may be empty */
} LibrarySource;

/* `level` is an option such as "-O2". Returns a handle for dlsym and dlclose, or NULL after saying
 * why in `log`. No file is left behind. */
void *library_load(const LibrarySource *source, const char *level, GString *log);
