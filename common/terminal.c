#include "common/terminal.h"

#include "common/text.h"
#include "common/wrap.h"

#include <stdio.h>
#include <unistd.h>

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

void terminal_prose(int indent, const char *text)
{
    g_autofree char *margin = g_strnfill(indent, ' ');
    g_autofree char *safe = text_printable(text);
    g_autoptr(GString) filled = g_string_new(NULL);
    wrap_append(filled, margin, safe);
    terminal_print(PLAIN, "%s", filled->str);
}
