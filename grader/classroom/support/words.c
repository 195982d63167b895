#include "grader/classroom/support/support.h"

#include <math.h>
#include <string.h>

char *squash(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    g_autofree char *apart = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKD);
    GString *kept = g_string_new(NULL);
    for (const char *c = apart; *c; c = g_utf8_next_char(c))
        if (g_unichar_isalnum(g_utf8_get_char(c)))
            g_string_append_unichar(kept, g_utf8_get_char(c));
    return g_string_free(kept, FALSE);
}

char *plain_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *line = g_string_new(NULL);
    for (const char *c = valid; *c; c = g_utf8_next_char(c)) {
        const gunichar letter = g_utf8_get_char(c);
        const bool turns_text =
            (letter >= 0x202a && letter <= 0x202e) || (letter >= 0x2066 && letter <= 0x2069);
        const bool acts = g_unichar_iscntrl(letter) && letter != '\n' && letter != '\t';
        g_string_append_unichar(line, acts || turns_text || (letter | 1) == 0xffff ? ' ' : letter);
    }
    return g_string_free(line, FALSE);
}

char *plain_line(const char *text)
{
    return g_strdelimit(plain_text(text), "\n\t", ' ');
}

void append_student_line(GString *lines, const char *student, const char *text)
{
    g_autofree char *id = plain_line(student), *line = plain_line(text);
    g_string_append_printf(lines, "  %s: %s\n", id, line);
}

char *points_text(double points)
{
    return isnan(points) ? g_strdup("") : g_strdup_printf("%.12g", round(points * 100) / 100 + 0.0);
}

int whole_number(const char *text)
{
    double number = 0;
    for (; g_unichar_isdigit(g_utf8_get_char(text)); text = g_utf8_next_char(text))
        number = 10 * number + g_unichar_digit_value(g_utf8_get_char(text));
    return (int)MIN(number, G_MAXINT);
}

bool parse_number(const char *text, double *number)
{
    g_autofree char *dotted = g_strstrip(g_strdelimit(g_strdup(text), ",", '.'));
    *number = g_ascii_strtod(dotted, NULL);
    const bool could_be_thousands = matches("^\\s*[1-9]\\d?\\d?,\\d{3}\\s*$", text);
    return matches("^([0-9]+(\\.[0-9]{0,20})?|\\.[0-9]{1,20})(e[-+]?0?[0-9])?$", dotted) &&
           *number < 1e9 && !could_be_thousands;
}

static bool has_a_word_of(const char *name, const char *other)
{
    g_autofree char *whole = squash(name);
    g_auto(GStrv) words = g_strsplit_set(other, " ,-_", 0);
    for (char **word = words; *word; word++) {
        g_autofree char *part = squash(*word);
        if (strlen(part) > 1 && strstr(whole, part))
            return true;
    }
    return false;
}

bool names_agree(const char *one, const char *other)
{
    return has_a_word_of(one, other) || has_a_word_of(other, one);
}

bool differs_only_in_number(const char *one, const char *other)
{
    g_autofree char *first = squash(one), *second = squash(other);
    g_auto(GStrv) a = match_groups("^(\\D+)0*(\\d{1,2})(?!\\d)", first);
    g_auto(GStrv) b = match_groups("^(\\D+)0*(\\d{1,2})(?!\\d)", second);
    return a && b && g_str_equal(a[1], b[1]) && !g_str_equal(a[2], b[2]) &&
           !matches("(submissions?|download|v|version)$", a[1]);
}
