/* Text that comes from students: their source files, and what their programs print.
 * The caller frees every result. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* UTF-8 with plain line ends and no byte-order mark, from a file as any editor saves it. */
char *text_from_file(const char *bytes, size_t size);

/* The same from a file on disk. It refuses one that is over 256 KB, or is not plain text. */
char *text_read(const char *path, GError **error);

/* With control characters, which a terminal would obey, spelled out. Line ends are kept. */
char *text_printable(const char *text);

/* C source with each comment blanked out, so that lines keep their numbers. */
char *text_without_comments(const char *source);

/* Line `number`, counted from 1, or NULL. */
char *text_line(const char *text, int number);

/* The number of the first line on which the regular expression matches, or 0. */
int text_find_line(const char *text, const char *pattern);

/* The same outside comments, for an expression that printf would make. */
int text_find_code(const char *source, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* 1234567 as "1,234,567". */
char *text_count(double count);

/* In a function whose last parameters are `format, ...`: the text that they make. */
#define FORMATTED(format)                                  \
    __extension__({                                        \
        va_list arguments;                                 \
        va_start(arguments, format);                       \
        char *text_ = g_strdup_vprintf(format, arguments); \
        va_end(arguments);                                 \
        text_;                                             \
    })

/* Sets `error` to a message for the user, and returns false. */
G_GNUC_PRINTF(2, 3) static inline bool set_error(GError **error, const char *format, ...)
{
    g_autofree char *message = FORMATTED(format);
    g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, message);
    return false;
}
