/* Times, as people, spreadsheets and LMSs write them. */
#pragma once

#include "grader/classroom/support/support.h"

enum { SECONDS_PER_DAY = 86400 };

/* All that a written time may mean, in seconds since 1970: a whole day, a minute or one second.
 * Both are 0 for a time that is not known. */
typedef struct {
    gint64 first, last;
} Period;

/* Reads "2027-03-01 23:59", "15/3/27 9:00 PM", "Montag, 1. März 2027, 09:00" and the like. It fails
 * for what could be read in two ways, such as 3/4/2027. */
bool parse_time(const char *text, GTimeZone *zone, Period *period, GError **error);

/* What the words in a date mean, in whichever language it is written. */
typedef struct {
    int month;   /* 1 to 12, or 0 if no word names one */
    int weekday; /* a GDateWeekday, or 0 */
    int half;    /* 1 for a.m., 2 for p.m., or 0 */
} DateWords;

/* The readings of the languages that know the most of these words; never none. The same word can be
 * two months: "listopad" is November in Polish and October in Croatian. The caller frees them. */
GArray *date_words_read(char **words);
