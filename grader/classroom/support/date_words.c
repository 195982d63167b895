#include "grader/classroom/support/times.h"

#include <string.h>
#include <unicode/udat.h>
#include <unicode/uloc.h>

enum { LONGEST_WORD = 64 };

/* From each of a language's squashed words to the one field of DateWords that it sets. */
typedef GHashTable Vocabulary;

static DateWords meaning_of(UDateFormatSymbolType type, int index)
{
    if (type == UDAT_AM_PMS)
        return (DateWords){.half = index + 1};
    if (type == UDAT_WEEKDAYS || type == UDAT_SHORT_WEEKDAYS)
        return (DateWords){.weekday = index == UCAL_SUNDAY ? G_DATE_SUNDAY : index - 1};
    return (DateWords){.month = index + 1};
}

static void learn(Vocabulary *vocabulary, const UDateFormat *format, UDateFormatSymbolType type)
{
    for (int i = 0; i < udat_countSymbols(format, type); i++) {
        UChar symbol[LONGEST_WORD];
        UErrorCode status = U_ZERO_ERROR;
        const int length = udat_getSymbols(format, type, i, symbol, LONGEST_WORD, &status);
        if (U_FAILURE(status) || length == 0)
            continue;
        g_autofree char *word = g_utf16_to_utf8(symbol, length, NULL, NULL, NULL);
        const DateWords meaning = meaning_of(type, i);
        g_hash_table_insert(vocabulary, squash(word), g_memdup2(&meaning, sizeof meaning));
    }
}

static Vocabulary *vocabulary_of(const char *language)
{
    /* A later kind replaces an earlier: the Spanish "mar" is March before it is Tuesday. */
    static const UDateFormatSymbolType types[] = {UDAT_AM_PMS,       UDAT_SHORT_WEEKDAYS,
                                                  UDAT_SHORT_MONTHS, UDAT_WEEKDAYS,
                                                  UDAT_MONTHS,       UDAT_STANDALONE_MONTHS};
    g_autofree char *locale = g_strconcat(language, "@calendar=gregorian", NULL);
    UErrorCode status = U_ZERO_ERROR;
    UDateFormat *format =
        udat_open(UDAT_PATTERN, UDAT_PATTERN, locale, u"UTC", -1, u"y", -1, &status);
    Vocabulary *vocabulary = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (size_t i = 0; U_SUCCESS(status) && i < G_N_ELEMENTS(types); i++)
        learn(vocabulary, format, types[i]);
    udat_close(format);
    return vocabulary;
}

static const GPtrArray *all_vocabularies(void)
{
    static GPtrArray *all;
    if (all)
        return all;
    all = g_ptr_array_new();
    for (int i = 0; i < uloc_countAvailable(); i++)
        if (!strchr(uloc_getAvailable(i), '_'))
            g_ptr_array_add(all, vocabulary_of(uloc_getAvailable(i)));
    return all;
}

/* Returns how well the language fits the words. */
static int read_in(Vocabulary *vocabulary, const GPtrArray *words, DateWords *reading)
{
    *reading = (DateWords){0};
    for (unsigned i = 0; i < words->len; i++) {
        const DateWords *meaning = g_hash_table_lookup(vocabulary, words->pdata[i]);
        if (!meaning)
            continue;
        reading->month = meaning->month ? meaning->month : reading->month;
        reading->weekday = meaning->weekday ? meaning->weekday : reading->weekday;
        reading->half = meaning->half ? meaning->half : reading->half;
    }
    return !!reading->month + !!reading->weekday + !!reading->half;
}

GArray *date_words_read(char **words)
{
    g_autoptr(GPtrArray) squashed = g_ptr_array_new_with_free_func(g_free);
    /* The little words that join a date to a time happen to mean a.m. somewhere. */
    for (; *words; words++)
        if (matches("\\pL", *words) && !matches("^(at|de|om|um|kl|h)\\.?$", *words))
            g_ptr_array_add(squashed, squash(*words));
    GArray *readings = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(DateWords)), 1);
    if (squashed->len == 0)
        return readings;
    /* English wins a tie, or a spreadsheet's "Mar" could also be a Finnish November. */
    static Vocabulary *english;
    english = english ? english : vocabulary_of("en");
    const int english_fit = read_in(english, squashed, &g_array_index(readings, DateWords, 0));
    int best = english_fit;
    for (unsigned i = 0; i < all_vocabularies()->len; i++) {
        DateWords reading;
        const int fit = read_in(all_vocabularies()->pdata[i], squashed, &reading);
        if (fit > best)
            g_array_set_size(readings, 0);
        if (fit >= best && fit > english_fit)
            g_array_append_val(readings, reading);
        best = MAX(best, fit);
    }
    return readings;
}
