#include "common/terminal.h"

#include "common/text.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { COLUMNS = 80 };

static bool after_blank_line;

static bool takes_escapes(void)
{
    return isatty(STDOUT_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

bool terminal_uses_colour(void)
{
    const char *refusal = g_getenv("NO_COLOR");
    return takes_escapes() && !(refusal && *refusal);
}

void terminal_clear(void)
{
    if (takes_escapes())
        fputs("\033[H\033[2J", stdout);
}

void terminal_print(Style style, const char *format, ...)
{
    static const char *const codes[] = {"0", "1", "2", "32", "1;31", "33"};
    g_autofree char *text = FORMATTED(format);
    g_autofree char *safe = text_printable(text);
    if (style != PLAIN && terminal_uses_colour())
        printf("\033[%sm%s\033[0m", codes[style], safe);
    else
        fputs(safe, stdout);
    after_blank_line = false;
}

void terminal_blank_line(void)
{
    if (!after_blank_line)
        putchar('\n');
    after_blank_line = true;
}

void wrap_append(GString *out, const char *lead, const char *text)
{
    const int indent = (int)strlen(lead);
    int column = indent;
    g_string_append(out, lead);
    for (char gap = '\0'; *text; text += *text != '\0') {
        const size_t bytes = strcspn(text, " \n");
        const int width = (int)g_utf8_strlen(text, bytes);
        if (gap == '\n' || (gap && column + 1 + width > COLUMNS)) {
            g_string_append_printf(out, "\n%*s", indent, "");
            column = indent;
        } else if (gap) {
            g_string_append_c(out, ' ');
            column++;
        }
        g_string_append_len(out, text, bytes);
        column += width;
        text += bytes;
        gap = *text;
    }
    g_string_append_c(out, '\n');
}

void terminal_prose(int indent, const char *text)
{
    g_autofree char *margin = g_strnfill(indent, ' ');
    g_autofree char *safe = text_printable(text);
    g_autoptr(GString) filled = g_string_new(NULL);
    wrap_append(filled, margin, safe);
    terminal_print(PLAIN, "%s", filled->str);
}
