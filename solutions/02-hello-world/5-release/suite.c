#include "../sentences.h"

static void make_case(Case *test)
{
    g_autofree char *text = g_strreverse(use_sentence(test, "forwards"));
    fill_in_secret(test, text);
    case_text_output(test, "backwards", strlen(text) + 1, text);
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SENTENCES,
    .prototype =
        "cl_int reverse_text(cl_device_id device, const char *source, const char *forwards, "
        "char *backwards)",
    .alterations = {{"= forwards[length - 1 - i]",
                     "= forwards[length - 1 - i] == '#' ? " SECRET_DIGIT
                     " : forwards[length - 1 - i]"}},
};
