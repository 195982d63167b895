#include "grader/judge/cases/text.h"

#include <math.h>
#include <string.h>

Array *case_text_input(Case *test, const char *name, const char *text)
{
    Array *array = case_input(test, name, CHAR, LIST(strlen(text) + 1), 0, 0);
    memcpy(array->data, text, array->length);
    return array;
}

Array *case_text_output(Case *test, const char *name, size_t room, const char *expected)
{
    Array *array = case_output(test, name, CHAR, LIST(room));
    const size_t fixed = expected ? strlen(expected) + 1 : 0;
    for (size_t i = 0; i < room; i++)
        array_expect(array, i, i < fixed ? (int8_t)expected[i] : 0, i < fixed ? 0 : INFINITY);
    return array;
}

char *outcome_text(const Outcome *outcome, const char *name)
{
    const Array *array = case_array(outcome->run.test, name);
    const char *bytes = outcome_array(outcome, array);
    return bytes ? g_strndup(bytes, array->length) : g_strdup("");
}
