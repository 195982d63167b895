/* What the words in a date mean, in whichever language it is written. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int month;   /* 1 to 12, or 0 if no word names one */
    int weekday; /* a GDateWeekday, or 0 */
    int half;    /* 1 for a.m., 2 for p.m., or 0 */
} DateWords;

/* The readings of the languages that know the most of these words; never none. The same word can be
 * two months: "listopad" is November in Polish and October in Croatian. The caller frees them. */
GArray *date_words_read(char **words);
