/* How the instructor's commands fail. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Sets `error` to a message for the instructor, and returns false. */
bool refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
