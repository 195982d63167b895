/* Fills prose to the width of a terminal. */
#pragma once

#include <glib.h>

/* Appends `text` and a newline. Its first line starts with `lead`, and the rest are indented as
 * far. Newlines in the text are kept; a word longer than a line is not broken. */
void wrap_append(GString *out, const char *lead, const char *text);
