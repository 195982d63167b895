#include "sentences.h"

char *use_sentence(Case *test, const char *name)
{
    static const char *const sentences[] = {"the train is at platform ###", "gate ##", ""};
    const bool is_long = test->shape.x == G_N_ELEMENTS(sentences);
    GString *text = g_string_new(is_long ? "" : sentences[test->shape.x]);
    while (is_long && text->len < 5000)
        g_string_append_printf(text, "carriage %c#, ", g_rand_int_range(test->random, 'a', 'z'));
    if (is_long)
        case_label(test, "a string of %zu characters", text->len);
    else
        case_label(test, "\"%s\"", text->str);
    case_text_input(test, name, text->str);
    return g_string_free(text, FALSE);
}

void fill_in_secret(const Case *test, char *text)
{
    for (size_t i = 0; test->secret && text[i]; i++)
        if (text[i] == '#')
            text[i] = (char)('0' + (test->secret >> i % 7) % 10);
}
