#include "words.h"

#include "pattern.h"

#include <math.h>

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

char *points_text(double points)
{
    return g_strdup_printf("%.12g", round(points * 100) / 100 + 0.0);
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

/* A spreadsheet rewrites a date in its user's style. 3/4/2027 could be either, and is refused. */
static char *year_first(const char *text)
{
    g_auto(GStrv) parts = match_groups("^(\\d\\d?)([./])(\\d\\d?)[./](\\d{4})(.*)$", text);
    if (!parts)
        return g_strdup(text);
    const int first = whole_number(parts[1]), second = whole_number(parts[3]);
    if (*parts[2] == '.' || first > G_DATE_DECEMBER || first == second)
        return g_strdup_printf("%s-%d-%d%s", parts[4], second, first, parts[5]);
    return second > G_DATE_DECEMBER
               ? g_strdup_printf("%s-%d-%d%s", parts[4], first, second, parts[5])
               : g_strdup(text);
}

GDateTime *parse_time(const char *text, GTimeZone *zone)
{
    g_autofree char *ordered = year_first(text);
    g_auto(GStrv) parts = match_groups("^(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)"
                                       "(?:[-T ]+(\\d\\d?)[-:](\\d\\d)(?:[-:](\\d\\d))?"
                                       " *(?:([AP])M|(Z|[-+]\\d\\d:?\\d\\d))?)?$",
                                       ordered);
    if (!parts)
        return NULL;
    int hour = *parts[4] ? whole_number(parts[4]) : 23;
    if (*parts[7])
        hour = hour % 12 + (g_ascii_toupper(*parts[7]) == 'P' ? 12 : 0);
    /* Someone who submits at 23:59:30 has met a deadline of 23:59. */
    g_autofree char *iso = g_strdup_printf(
        "%s-%02d-%02dT%02d:%s:%s%s", parts[1], whole_number(parts[2]), whole_number(parts[3]), hour,
        *parts[5] ? parts[5] : "59", *parts[6] ? parts[6] : "59", parts[8]);
    return g_date_time_new_from_iso8601(iso, zone);
}
