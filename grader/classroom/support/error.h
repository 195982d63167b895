/* How the instructor's commands fail. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Sets `error` to a message for the instructor, and returns false. */
G_GNUC_PRINTF(2, 3) static inline bool set_error(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(G_OPTION_ERROR, G_OPTION_ERROR_FAILED, format, arguments));
    va_end(arguments);
    return false;
}
