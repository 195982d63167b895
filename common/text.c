#include "common/text.h"

#include <glib/gstdio.h>
#include <string.h>

enum { LARGEST_FILE = 256 * 1024 };

static bool is_utf16(const char *bytes, size_t size)
{
    return size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0);
}

char *text_from_file(const char *bytes, size_t size)
{
    g_autofree char *converted =
        is_utf16(bytes, size) ? g_convert(bytes, size, "UTF-8", "UTF-16", NULL, NULL, NULL) : NULL;
    g_autofree char *valid = converted ? g_strdup(converted) : g_utf8_make_valid(bytes, size);
    GString *text = g_string_new(g_str_has_prefix(valid, "\xef\xbb\xbf") ? valid + 3 : valid);
    char *kept = text->str;
    for (const char *at = text->str; *at; at++)
        if (at[0] != '\r' || at[1] != '\n')
            *kept++ = *at == '\r' ? '\n' : *at;
    *kept = '\0';
    return g_string_free(text, FALSE);
}

char *text_read(const char *path, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) == 0 && (!S_ISREG(status.st_mode) || status.st_size > LARGEST_FILE)) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                    "this is not a plain file of at most %d KB", LARGEST_FILE / 1024);
        return NULL;
    }
    g_autofree char *bytes = NULL;
    size_t size;
    if (!g_file_get_contents(path, &bytes, &size, error))
        return NULL;
    const bool starts_as_text = strlen(bytes) >= MIN(size, 16) || is_utf16(bytes, size);
    if (starts_as_text && !g_str_has_prefix(bytes, "{\\rtf"))
        return text_from_file(bytes, size);
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                "this was saved as a word processor's document, or in an encoding that cannot be "
                "told. Save it again as plain text, in UTF-8");
    return NULL;
}

char *text_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *safe = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (character == '\t')
            g_string_append(safe, "    ");
        else if (character == '\n' || g_unichar_isprint(character))
            g_string_append_unichar(safe, character);
        else
            g_string_append_printf(safe, character < 0x80 ? "\\x%02x" : "\\u%04x", character);
    }
    return g_string_free(safe, FALSE);
}

static char *skip_literal(char *at)
{
    const char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

char *text_without_comments(const char *source)
{
    char *code = g_strdup(source);
    for (char *at = code; *at;) {
        if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
            const char *close = at[1] == '*' ? strstr(at + 2, "*/") : strchr(at, '\n');
            const char *end = !close ? at + strlen(at) : close + (at[1] == '*' ? 2 : 0);
            for (; at < end; at++)
                *at = *at == '\n' ? '\n' : ' ';
        } else {
            at = *at == '"' || *at == '\'' ? skip_literal(at) : at + 1;
        }
    }
    return code;
}

char *text_line(const char *text, int number)
{
    for (int line = 1; text && line < number; line++) {
        text = strchr(text, '\n');
        text = text ? text + 1 : NULL;
    }
    return text && *text && number > 0 ? g_strndup(text, strcspn(text, "\n")) : NULL;
}

int text_find_line(const char *text, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start, line = 1;
    if (!g_regex_match(regex, text, 0, &match) || !g_match_info_fetch_pos(match, 0, &start, NULL))
        return 0;
    for (int i = 0; i < start; i++)
        line += text[i] == '\n';
    return line;
}

int text_find_code(const char *source, const char *format, ...)
{
    g_autofree char *code = text_without_comments(source), *pattern = FORMATTED(format);
    return text_find_line(code, pattern);
}

char *text_count(double count)
{
    GString *digits = g_string_new(NULL);
    g_string_printf(digits, "%.0f", count);
    for (gssize at = (gssize)digits->len - 3; at > 0; at -= 3)
        g_string_insert_c(digits, at, ',');
    return g_string_free(digits, FALSE);
}
