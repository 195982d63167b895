/* Reads a line of a compiler's log. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* It owns its text. */
typedef struct {
    char *file;
    int line;
    char *severity; /* "error", "warning", "note" or neither */
    char *message;
    bool is_missing_symbol; /* from the linker; the message is then its name */
} Diagnostic;

/* Returns false for a line that is about no place. `line` must be UTF-8. */
bool diagnostic_read(const char *line, Diagnostic *diagnostic);
void diagnostic_clear(Diagnostic *diagnostic);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Diagnostic, diagnostic_clear)
