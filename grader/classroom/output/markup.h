/* Writes HTML and XML in which whatever students wrote stays text. */
#pragma once

#include <glib.h>

/* Like printf, with every argument escaped and cleared of control characters. */
void markup(GString *page, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A page that needs no other file and may run no script. The caller frees it. */
GString *page_begin(const char *title);
void page_end(GString *page);
