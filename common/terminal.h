/* Text on standard output, in colour where that is wanted. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { PLAIN, BOLD, DIM, GREEN, RED, YELLOW } Style;

/* Only on a terminal, and never with NO_COLOR. */
bool terminal_uses_colour(void);
/* Does nothing unless it is a terminal. */
void terminal_clear(void);

/* Prints text that is made safe first. */
void terminal_print(Style style, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The same for prose, which it fills to the width and ends with a new line. */
void terminal_prose(int indent, const char *text);
/* Never two in a row. */
void terminal_blank_line(void);

/* Appends `text`, filled to the width, and a newline. Its first line starts with `lead`, and the
 * rest are indented as far. Newlines in the text are kept; a word longer than a line is not broken.
 */
void wrap_append(GString *out, const char *lead, const char *text);
