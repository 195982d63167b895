#include "grader/judge/explain/explain.h"

#include "common/kinds.h"

#include <string.h>

enum { LINES_BEFORE = 2, MOST_LINES = 6, COLUMNS = 56, LABEL = 10 };

typedef struct {
    GString *expected, *got;
    size_t same;        /* the length of their common start */
    bool is_unfinished; /* `got` ends at a byte that was never written, not at a NUL */
} Texts;

static Texts read_texts(const Outcome *outcome, const Array *array)
{
    const char *actual = outcome_array(outcome, array);
    Texts texts = {g_string_new(NULL), g_string_new(NULL), 0, false};
    for (size_t i = 0; i < array->length && array->expected[i] != 0; i++)
        g_string_append_c(texts.expected, (char)array->expected[i]);
    for (size_t i = 0; i < array->length && actual[i] && !texts.is_unfinished; i++) {
        texts.is_unfinished = outcome_element(outcome, array, actual, i) == ELEMENT_UNWRITTEN;
        g_string_append_len(texts.got, actual + i, !texts.is_unfinished);
    }
    while (texts.same < texts.got->len &&
           texts.got->str[texts.same] == texts.expected->str[texts.same])
        texts.same++;
    return texts;
}

/* A few lines before the difference, or, in a long line, a few characters. */
static size_t first_shown(const Texts *texts)
{
    const char *text = texts->expected->str;
    size_t start = texts->same, line = texts->same;
    while (line > 0 && text[line - 1] != '\n')
        line--;
    if (start - line > COLUMNS * 3 / 4)
        return start - COLUMNS / 2;
    for (size_t ends = 0; start > 0; start--)
        if (text[start - 1] == '\n' && ends++ == LINES_BEFORE)
            break;
    return start;
}

static void append_lines(GString *shown, const char *label, const char *whole, size_t start)
{
    const char *text = whole + start;
    const char *before = start > 0 && text[-1] != '\n' ? "..." : "";
    for (size_t i = 0; i == 0 || (*text && i < MOST_LINES); i++) {
        const size_t length = strcspn(text, "\n") + (strchr(text, '\n') != NULL);
        g_autofree char *piece = g_strndup(text, MIN(length, COLUMNS));
        g_autofree char *escaped = g_strescape(piece, NULL);
        g_string_append_printf(shown, "%s%-*s%s\"%s\"%s", i ? "\n" : "", LABEL, i ? "" : label,
                               i ? "" : before, escaped, length > COLUMNS ? "..." : "");
        text += length;
    }
    if (*text)
        g_string_append_printf(shown, "\n%*s...", LABEL, "");
}

static char *letters_of(const GString *text)
{
    GString *letters = g_string_new(NULL);
    for (const char *c = text->str; *c; c++)
        if (g_ascii_isalnum(*c))
            g_string_append_c(letters, g_ascii_tolower(*c));
    return g_string_free(letters, FALSE);
}

static void advise(Finding *finding, const Texts *texts, const char *name)
{
    g_autofree char *wanted = letters_of(texts->expected), *found = letters_of(texts->got);
    const bool is_start = texts->same == texts->got->len;
    if (texts->got->len == 0)
        finding_advise(finding, "No text is written to `%s` at all.", name);
    else if (is_start && texts->is_unfinished && texts->same == texts->expected->len)
        finding_advise(finding,
                       "The characters are right, but no NUL follows them, so printf would "
                       "run on into garbage. A string takes one byte more than its length.");
    else if (is_start && texts->is_unfinished)
        finding_advise(finding, "Only the first %zu of the string's %zu bytes are written.",
                       texts->same, texts->expected->len + 1);
    else if (g_str_equal(wanted, found))
        finding_advise(finding, "The words are right. Look at the spaces, capitals, punctuation "
                                "and line ends.");
}

Finding *wrong_text_finding(const Outcome *outcome, const Array *array)
{
    const Texts texts = read_texts(outcome, array);
    const size_t start = first_shown(&texts);
    GString *shown = g_string_new(NULL);
    append_lines(shown, "expected", texts.expected->str, start);
    g_string_append_c(shown, '\n');
    append_lines(shown, "got", texts.got->str, start);
    g_string_append(shown, texts.is_unfinished ? " and then garbage\n" : "\n");
    if (outcome->run.test->secret)
        g_string_append(shown,
                        "(The grader has altered the kernel, so this is not the usual text.)\n");
    Finding *finding = finding_new(KIND_WRONG_ANSWER, "with %s, the text in `%s` is wrong",
                                   outcome->run.test->label, array->name);
    finding->detail = g_string_free(shown, FALSE);
    advise(finding, &texts, array->name);
    g_string_free(texts.expected, TRUE);
    g_string_free(texts.got, TRUE);
    return finding;
}
