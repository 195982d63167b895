#include "common/wrap.h"

#include <string.h>

enum { COLUMNS = 80 };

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
