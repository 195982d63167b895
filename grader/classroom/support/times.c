#include "grader/classroom/support/times.h"

#include <math.h>
#include <string.h>

enum { CENTURY = 2000, LONGEST_TIME = 200 };

/* The date, then hours, minutes, seconds, a.m. or p.m., a zone, and what is left. */
static const char CLOCK[] = "^(.*?\\d.*?)(?:(?<=\\d)T|(?<![\\d.:]))(\\d\\d?)"
                            "(?: ?[:h時时] ?(\\d\\d)|(?= ?[ap]\\.? ?m\\b))"
                            "(?:[:分](\\d\\d)(?:\\.\\d+)?)? ?(?:([ap])\\.? ?m\\b\\.?)?"
                            " ?(?:(?:UTC|GMT)?([-+]\\d\\d(?::?\\d\\d)?)|(Z|UTC|GMT)\\b)?(\\D*)$";
/* Blackboard's stamps, and the clocks of Denmark and Finland. */
static const char DOTTED_CLOCK[] = "^(.*\\d{4}\\D+|\\d{4}-\\d\\d-\\d\\d\\D+)(\\d\\d?)[-.](\\d\\d)"
                                   "(?:[-.](\\d\\d))?()()()(\\D*)$";

typedef struct {
    int hour, minute, second;
    int half;   /* as in DateWords */
    int span;   /* the seconds that it leaves open */
    char *date; /* the rest of the text */
    char *zone; /* an offset from UTC, or "" */
} Clock;

static void clock_clear(Clock *clock)
{
    g_free(clock->date);
    g_free(clock->zone);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Clock, clock_clear)

static Clock read_clock(const char *text)
{
    g_auto(GStrv) parts = match_groups(CLOCK, text);
    if (!parts && matches("^\\D*(\\d++\\D+){3}\\d|\\d\\W+\\pL+\\W+\\d{4}\\D+\\d", text))
        parts = match_groups(DOTTED_CLOCK, text);
    if (!parts)
        return (Clock){.span = SECONDS_PER_DAY, .date = g_strdup(text), .zone = g_strdup("")};
    return (Clock){.hour = whole_number(parts[2]),
                   .minute = whole_number(parts[3]),
                   .second = whole_number(parts[4]),
                   .half = !*parts[5] ? 0 : 1 + (g_ascii_tolower(*parts[5]) == 'p'),
                   .span = *parts[4] ? 1 : 60,
                   .date = g_strconcat(parts[1], " ", parts[8], NULL),
                   .zone = g_strdup(*parts[7] ? "Z" : parts[6])};
}

/* The orders in which the date's numbers may stand. */
static const char *possible_orders(const char *date, bool has_month_word)
{
    if (has_month_word)
        return matches("^\\D*\\d{4}\\D", date) ? "yd" : "dy";
    if (matches("^\\D*\\d{4}\\D", date))
        return "ymd";
    if (matches("^\\D*\\d+\\. ?\\d+\\. ?\\d+\\D*$", date))
        return "dmy";
    return matches("\\d{4}\\D*$", date) ? "dmy mdy" : "dmy mdy ymd";
}

static bool read_date(const char *text, const char *order, const DateWords *words, GDate *date)
{
    g_auto(GStrv) numbers = match_groups("^\\D*(\\d++)\\D+(\\d++)(?:\\D+(\\d++))?\\D*$", text);
    if (!numbers || strlen(order) != (*numbers[3] ? 3 : 2))
        return false;
    const char *digits = numbers[1 + strcspn(order, "y")];
    const int year = whole_number(digits) + (g_utf8_strlen(digits, -1) == 2 ? CENTURY : 0);
    const int month = words->month ? words->month : whole_number(numbers[1 + strcspn(order, "m")]);
    const int day = whole_number(numbers[1 + strcspn(order, "d")]);
    if (year < CENTURY || year >= CENTURY + 100 || month > G_DATE_DECEMBER || day > 31 ||
        !g_date_valid_dmy(day, month, year))
        return false;
    g_date_clear(date, 1);
    g_date_set_dmy(date, day, month, year);
    return true;
}

/* 15/03/27 is not a day in 2015: where the year's place is open, the year is near this one. */
static bool is_recent(const GDate *date)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    return ABS(g_date_get_year(date) - g_date_time_get_year(now)) <= 1;
}

static bool period_at(const GDate *date, const Clock *clock, int half, GTimeZone *zone,
                      Period *period)
{
    const int hour = half && clock->hour <= 12 ? clock->hour % 12 + 12 * (half - 1) : clock->hour;
    const int year = g_date_get_year(date), month = g_date_get_month(date);
    const int day = g_date_get_day(date);
    g_autoptr(GDateTime) first =
        g_date_time_new(zone, year, month, day, hour, clock->minute, clock->second);
    if (!first)
        return false;
    /* The day on which the clocks change is not 24 hours long. */
    g_autoptr(GDateTime) next = clock->span == SECONDS_PER_DAY
                                    ? g_date_time_add_days(first, 1)
                                    : g_date_time_add_seconds(first, clock->span);
    *period = (Period){g_date_time_to_unix(first), g_date_time_to_unix(next) - 1};
    return true;
}

typedef struct {
    Period period;
    int count; /* of readings that differ */
} Readings;

static void add_readings(Readings *readings, const Clock *clock, const DateWords *words,
                         GTimeZone *zone)
{
    g_auto(GStrv) orders = g_strsplit(possible_orders(clock->date, words->month), " ", 0);
    for (char **order = orders; *order; order++) {
        GDate date;
        Period period;
        const int half = clock->half                     ? clock->half
                         : clock->span < SECONDS_PER_DAY ? words->half
                                                         : 0;
        if (!read_date(clock->date, *order, words, &date) ||
            (words->weekday && words->weekday != (int)g_date_get_weekday(&date)) ||
            (order != orders && g_str_equal(*order, "ymd") && !is_recent(&date)) ||
            !period_at(&date, clock, half, zone, &period))
            continue;
        readings->count += period.first != readings->period.first;
        readings->period = period;
    }
}

static GStrv words_in(const char *text)
{
    g_autofree char *letters = replace_matches("(?<=\\d)[年月日년월일]|[\\d\\s,()/]", text, " ");
    return g_strsplit(letters, " ", 0);
}

/* "noon", "AoE" or "Pacific" must not be passed over, and CST alone is three different zones. */
static bool says_more(const char *date)
{
    g_autofree char *ending = replace_matches("^.*\\d[年月日년월일]?", date, "");
    g_auto(GStrv) words = words_in(ending);
    for (char **word = words; *word; word++) {
        g_autoptr(GArray) meanings = date_words_read((char *[]){*word, NULL});
        const DateWords *meaning = &g_array_index(meanings, DateWords, 0);
        const bool is_known = meaning->month || meaning->weekday || meaning->half;
        if (matches("^(?-i)[A-Z]{1,4}T$", *word) ||
            !(is_known ||
              matches("^(\\PL*|\\p{Ll}|(?-i:\\p{Ll}{2,3})|uhr|alle|分|時|时)\\.?$", *word)))
            return true;
    }
    return matches("noon|midnight|\\b([ecmp][sd]?t|aoe|ces?t)\\s*$", date);
}

/* A cell that has lost its format holds the days since 30 December 1899. */
static char *serial_as_text(double days)
{
    g_autoptr(GDateTime) origin = g_date_time_new_utc(1899, 12, 30, 0, 0, 0);
    g_autoptr(GDateTime) time = g_date_time_add_minutes(origin, (int)round(days * 24 * 60));
    return g_date_time_format(time, days == floor(days) ? "%F" : "%F %R");
}

bool parse_time(const char *text, GTimeZone *zone, Period *period, GError **error)
{
    double days = 0;
    const bool is_serial = matches("^[45]\\d{4}([.,]\\d+)?$", text) && parse_number(text, &days);
    g_autofree char *bounded = g_strndup(text, LONGEST_TIME);
    g_autofree char *valid = is_serial ? serial_as_text(days) : g_utf8_make_valid(bounded, -1);
    g_autofree char *plain = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
    g_auto(Clock) clock = read_clock(plain);
    g_autoptr(GTimeZone) own_zone =
        *clock.zone ? g_time_zone_new_identifier(clock.zone) : g_time_zone_ref(zone);
    g_auto(GStrv) words = words_in(clock.date);
    g_autoptr(GArray) meanings = date_words_read(words);
    const bool is_understood = own_zone && !says_more(clock.date);
    Readings readings = {0};
    for (unsigned i = 0; is_understood && i < meanings->len; i++)
        add_readings(&readings, &clock, &g_array_index(meanings, DateWords, i), own_zone);
    if (readings.count == 1)
        *period = readings.period;
    return readings.count == 1 ||
           set_error(error, "\"%.*s\" is not a time%s. Write it as 2027-03-01 23:59.", LONGEST_TIME,
                     valid, readings.count ? " that can be read in only one way" : "");
}
